"""The markers of all languages, inflected and indexed by their words."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Final, NamedTuple

from layoutlite import InputError
from vips.analysis.records.languages import WORD_LISTS, Language, read_languages
from vips.analysis.records.words import fold, words_of

START: Final = "^"
END: Final = "$"
GAP: Final = "…"
CLASSES: Final = ("{self}", "{site}", "{name}", "{kind}", "{title}", "{person}")

Words = tuple[str, ...]
Term = frozenset[str] | str
"""The forms of one word; or `START`, `END`, `GAP` or one of `CLASSES`."""


class Marker(NamedTuple):
    target: str
    """A field, or a kind of page."""
    text: str
    terms: tuple[Term, ...]
    rank: int
    """Its place in the files."""

    def as_found(self, words: set[str]) -> str:
        """Its text with only the alternatives that are among some words, and without anchors."""
        parts = [part for part in self.text.split() if part not in (START, END)]
        return " ".join(next((one for one in part.split("|") if fold(one) in words), part) for part in parts)


class MarkerIndex:
    """Each marker is kept under the forms of its longest word, so that a sentence is compared with few."""

    def __init__(self) -> None:
        self._by_key: dict[str, list[Marker]] = {}
        self._count = 0

    def add(self, target: str, text: str, terms: tuple[Term, ...]) -> None:
        words = [term for term in terms if isinstance(term, frozenset)]
        keys = max(words, key=lambda forms: min(map(len, forms))) if words else [t for t in CLASSES if t in terms][:1]
        self._count += 1
        for key in keys:
            self._by_key.setdefault(key, []).append(Marker(target, text, terms, self._count))

    def candidates(self, keys: Iterable[str]) -> list[Marker]:
        found = {marker.rank: marker for key in keys for marker in self._by_key.get(key, ())}
        return [found[rank] for rank in sorted(found)]


class Markers:
    """The shipped markers, with those of some more files. Raises InputError for a file that is malformed."""

    def __init__(self, *paths: str | os.PathLike[str]) -> None:
        self.sentences = MarkerIndex()
        self.headings = MarkerIndex()
        self.pages = MarkerIndex()
        self.files: list[dict[str, str]] = []
        self.lists: dict[str, set[Words]] = {name: set() for name in (*WORD_LISTS, "our")}
        self.kind_of: dict[Words, Words] = {}
        """`company` for `the company`."""
        for language in read_languages(paths):
            self.files.append({"name": language.name, "sha256": language.digest})
            self._add_words(language)
            self._add_markers(language)
        self.words = {name: frozenset(" ".join(words) for words in runs) for name, runs in self.lists.items()}
        self.runs: dict[str, list[tuple[Words, str]]] = {}
        """By first word, the runs of words that a sentence is searched for, each with the name of its list."""
        for name in ("site", "our", "kind", "the", "title", "foreign", "credit"):
            for words in sorted(self.kind_of if name == "the" else self.lists[name]):
                self.runs.setdefault(words[0], []).append((words, name))

    def _add_words(self, language: Language) -> None:
        for name, items in language.words.items():
            self.lists[name].update(filter(None, map(words_of, items)))
        for kind in filter(words_of, language.words.get("kind", ())):
            self.lists["our"].update(filter(None, map(words_of, language.forms("our", kind))))
            self.kind_of |= dict.fromkeys(filter(None, map(words_of, language.forms("the", kind))), words_of(kind))

    def _add_markers(self, language: Language) -> None:
        for kind, texts in language.pages.items():
            for text in texts:
                self.pages.add(kind, text, _terms(text, language))
        for field, forms in language.fields.items():
            for text in forms.get("headings", ()):
                self.headings.add(field, text, (START, *_terms(text, language), END))
            for text in forms.get("phrases", ()):
                self.sentences.add(field, text, _terms(text, language))
            for form in ("verbs", "own_verbs", "site_verbs"):
                for verb in forms.get(form, ()):
                    for text, terms in _clauses(verb, form, language):
                        self.sentences.add(field, text, terms)


@cache
def shipped_markers() -> Markers:
    return Markers()


def _clauses(text: str, form: str, language: Language) -> Iterator[tuple[str, tuple[Term, ...]]]:
    """A verb after its subject, before it, and in the first person plural."""
    verbs, _, rest = text.strip().partition(" ")
    tail = _terms(rest, language) if rest else ()
    third = [inflected for verb in verbs.split("|") for inflected in language.forms("verb", verb)]
    conjugated = _terms("|".join(third) or verbs, language)
    subject = "{site}" if form == "site_verbs" else "{self}"
    if form == "own_verbs":
        yield f"{subject} {text}", (START, subject, *conjugated, *tail)
    else:
        yield f"{subject} … {text}", (START, subject, GAP, *conjugated, *tail)
    if form == "verbs":
        for first in [inflected for verb in verbs.split("|") for inflected in language.forms("we", verb)]:
            yield f"{first} {rest}".strip(), (*_terms(first, language), *tail)
    if language.verb_first:
        yield f"{verbs} {subject} {rest}".strip(), (*conjugated, subject, *((GAP, *tail) if tail else ()))


def _terms(text: str, language: Language) -> tuple[Term, ...]:
    terms: list[Term] = []
    for part in text.replace("...", GAP).replace(GAP, f" {GAP} ").split():
        if part in (START, END, GAP, *CLASSES):
            terms.append(part)
        elif "{" in part:
            raise InputError(f"{language.name}: {text!r}: {part} is none of {', '.join(CLASSES)}")
        else:
            terms += _word_terms(part, language)
    if all(term in (START, END, GAP) for term in terms):
        raise InputError(f"{language.name}: the marker {text!r} has no word")
    return tuple(terms)


def _word_terms(part: str, language: Language) -> list[Term]:
    """A word with its alternatives and their inflections. An apostrophe or a hyphen makes several words of it."""
    first, *others = part.split("|")
    *before, last = words_of(first) or [""]
    written = [form for word in (first, *others) for form in (word, *language.forms("word", word))]
    forms = frozenset(words[-1] for words in map(words_of, written) if words)
    return [*(frozenset([word]) for word in before), forms] if last else []
