"""Filling a record's fields from the pages that were read."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from itertools import islice
from typing import Final

from layoutlite.garbage import collection_paused
from layoutlite.provenance import versions
from vips.analysis.choices import RECORD_LIBRARIES
from vips.analysis.language.detection import detect_language
from vips.analysis.links.urls import normalise_url
from vips.analysis.records import contacts
from vips.analysis.records.matching import Sentence, Speaker
from vips.analysis.records.model import FIELDS, RESEARCH_FIELDS, SOUGHT_PAGES, Entry, Record, RecordSettings
from vips.analysis.records.names import declared_names, names_of, title_of
from vips.analysis.records.patterns import Markers
from vips.analysis.records.sites import is_web
from vips.analysis.records.statements import Statements
from vips.analysis.records.tour import Stop
from vips.analysis.records.words import words_of

FEWEST_DESCRIBING_WORDS: Final = 3
CONTACTS: Final = ("persons", "email")
REPEATED_SHARE: Final = 0.75


@collection_paused()
def fill(stops: Sequence[Stop], date: Entry | None, markers: Markers, settings: RecordSettings) -> Record:
    """The first stop is the home page. An about page's sentences come before its."""
    home = stops[0]
    address = _address(home)
    labels = [visit.label for visit, _ in stops if visit.kind == "about"]
    names, kinds = names_of([stop.text for stop in stops], labels, address.value, markers)
    speaker = Speaker(markers, settings.longest_gap, names)
    found: dict[str, list[Entry]] = {field: [] for field in (*FIELDS, *RESEARCH_FIELDS)}
    found["url"] += [address] if address.value else []
    found["date"] += [date] if date else []
    found["title"] += islice(_titles(stops, markers), 1)
    found["description"] += islice(_descriptions(stops, speaker), 1)
    for visit, text in sorted(stops, key=lambda stop: stop.visit.kind != "about"):
        if visit.kind in ("home", "about", "other"):
            here = speaker if visit.kind == "about" else replace(speaker, kinds=kinds)
            for field, entry in Statements(text, visit, here, settings).find():
                found[field].append(entry)
        if visit.kind in SOUGHT_PAGES:
            found["persons"] += contacts.persons(text, visit, speaker)
    for visit, text in sorted(stops, key=lambda stop: stop.visit.kind != "contact"):
        found["email"] += contacts.addresses(text, visit, speaker)
    found["copyright"] += _best_notice(stops, speaker)
    fields = {field: _first(field, entries, settings) for field, entries in found.items() if entries or field in FIELDS}
    made_with = {
        "versions": versions(RECORD_LIBRARIES),
        "rendering": home.text.page.summary()["rendering"],
        "settings": asdict(settings),
        "markers": markers.files,
    }
    when = date and datetime.fromisoformat(date.value)
    return Record(address.value, when, _language(stops), fields, [stop.visit for stop in stops], made_with)


def _address(home: Stop) -> Entry:
    """A saved page whose host is unknown may name it itself."""
    url = home.visit.url
    if not is_web(url):
        for link in home.text.elements["link"]:
            href = link.attributes.get("href", "").strip()
            if link.attributes.get("rel") == "canonical" and is_web(href) and normalise_url(href):
                return Entry(href, url, href, "<link canonical>")
    return Entry(url, url, "", "<address>")


def _titles(stops: Sequence[Stop], markers: Markers) -> Iterator[Entry]:
    """If the home page was not captured, the site's declared name is better than another page's title."""
    visit, text = stops[0]
    title = title_of(text, markers)
    own = [Entry(title, visit.url, text.page.title, "<title>")] if title else []
    declared = [Entry(name, at.url, name, source) for at, page in stops for name, source in declared_names(page)]
    yield from own + declared if visit.kind == "home" else declared + own


def _descriptions(stops: Sequence[Stop], speaker: Speaker) -> Iterator[Entry]:
    for visit, text in stops:
        for key in {"home": ("description", "og:description"), "about": ("description",)}.get(visit.kind, ()):
            content = text.meta(key)
            words = Sentence(content, speaker)
            if len(words) >= FEWEST_DESCRIBING_WORDS and content not in text.page.title and not words.has("foreign"):
                yield Entry(content, visit.url, content, f"<meta {key}>")


def _best_notice(stops: Sequence[Stop], speaker: Speaker) -> list[Entry]:
    """The first with the sign or a year, or else the first."""
    first: list[Entry] = []
    for visit, text in stops:
        for notice in contacts.notices(text, visit, speaker):
            if contacts.claims(notice.value):
                return [notice]
            first = first or [notice]
    return first


def _first(field: str, entries: list[Entry], settings: RecordSettings) -> list[Entry]:
    """As many as the field takes, without those that repeat an earlier one."""
    most, share = (settings.most_contacts, 1.0) if field in CONTACTS else (settings.most_entries, REPEATED_SHARE)
    kept: list[tuple[Entry, set[str]]] = []
    for entry in entries:
        words = {entry.value} if field == "email" else set(words_of(entry.value))
        if len(kept) < most and all(len(words & earlier) < share * len(words) for _, earlier in kept):
            kept.append((entry, words))
    return [entry for entry, _ in kept]


def _language(stops: Sequence[Stop]) -> str:
    text = " ".join(line.text for stop in stops for line in stop.text.lines)
    return detect_language(text or stops[0].text.page.title, stops[0].text.page.root.attributes.get("lang", ""))
