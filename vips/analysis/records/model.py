"""A site's record, and the settings that it is made with."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Final, Literal, NamedTuple

Scope = Literal["host", "domain", "path"]
PageKind = Literal["home", "about", "team", "contact", "other"]
"""`other` stands in for a home page that was not captured."""

SOUGHT_PAGES: Final[tuple[PageKind, ...]] = ("about", "contact", "team")
STATEMENTS: Final = ("description", "presentation", "objective", "explanation", "offer")
"""The fields whose entries are sentences in which a site speaks of itself."""
FIELDS: Final = ("url", "date", "title", *STATEMENTS, "persons", "email", "copyright")
RESEARCH_FIELDS: Final = (
    *("problem", "aim", "hypothesis", "introduction", "contents", "experiment", "method", "parts"),
    *("application", "results", "summary", "conclusion", "bibliography"),
)


@dataclass(frozen=True)
class RecordSettings:
    scope: Scope = "host"
    """What one site is: a host with or without `www`, a registrable domain, or a host's first folder."""
    most_pages: int = 6
    """How many pages of a site are rendered, with its home page."""
    most_entries: int = 3
    """For a field of sentences. Persons and addresses get `most_contacts`."""
    most_contacts: int = 10
    longest_gap: int = 8
    """The most words that a marker's `…` stands for."""
    fewest_words: int = 5
    """Of a sentence that is an entry."""
    fewest_words_aside: int = 8
    """The same outside the main region, or beside controls."""
    fewest_research_fields: int = 4
    """A page with the markers of fewer fills none of them, since most are everyday words."""


class Entry(NamedTuple):
    """A value of a field, and what gave it."""

    value: str
    page: str
    """The URL of the page."""
    sentence: str
    marker: str
    """As its file has it, less the other alternatives; or a source such as `<title>`."""


class Visit(NamedTuple):
    """A page that was read for a record."""

    url: str
    kind: PageKind
    marker: str = ""
    """What its link or path matched."""
    label: str = ""
    """The text of the link that led to it."""


@dataclass(frozen=True)
class Record:
    url: str
    date: datetime | None
    language: str
    """An ISO 639-1 code, or `und`."""
    fields: Mapping[str, list[Entry]]
    """All of `FIELDS`, filled or not, then those of `RESEARCH_FIELDS` that are filled."""
    pages: list[Visit]
    made_with: Mapping[str, object]
    """The versions, settings and marker files."""

    def values(self, field: str) -> list[str]:
        return [entry.value for entry in self.fields.get(field, ())]
