"""Finding markers in a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from vips.analysis.records.patterns import END, GAP, START, Marker, MarkerIndex, Markers, Term, Words
from vips.analysis.records.words import PAUSES, fold, tokens_of

CLASSES_OF_LIST: Final = {
    "site": ("{site}", "{self}"),
    "our": ("{self}",),
    "kind": ("{kind}",),
    "the": ("{kind}",),
    "title": ("{title}",),
}
SHORTEST_STEM: Final = 2
OPENING_WORDS: Final = 3


@dataclass(frozen=True)
class Speaker:
    """How a site may call itself on one page."""

    markers: Markers
    longest_gap: int
    names: tuple[Words, ...] = ()
    kinds: frozenset[Words] | None = None
    """The kinds, such as `company`, that mean the site when they follow `the`. With None all do, without `the` too."""


class Sentence:
    """Its words, and the runs among them that markers name by a class such as `{self}`."""

    def __init__(self, text: str, speaker: Speaker) -> None:
        self._speaker = speaker
        self._lists = speaker.markers.words
        self.written: list[str] = []
        self._readings: list[Words] = []
        """Each word folded, and without a joined conjunction if it may have one."""
        self._starts = {0}
        """Where clauses start."""
        self._spans: dict[str, dict[int, set[int]]] = {}
        """The ends of each class's runs, by their start."""
        self._read(text)
        for index in range(len(self.written)):
            self._find_listed(index)
            self._find_person(index)
        self._find_names()

    def __len__(self) -> int:
        return len(self.written)

    def has(self, name: str) -> bool:
        """Whether it holds a run of a class, or of the list `foreign` or `credit`."""
        return name in self._spans

    def starts_with(self, name: str) -> bool:
        return 0 in self._spans.get(name, ())

    @property
    def is_denial(self) -> bool:
        """Whether a barrier such as `not` is among its first words."""
        return any(self._is(index, "barrier") for index in range(OPENING_WORDS))

    @property
    def is_unfinished(self) -> bool:
        """Whether it ends in a word such as `of`."""
        return self._is(len(self) - 1, "linking")

    @property
    def names_another_body(self) -> bool:
        """Whether it has more proper names than titles, and not the site's: `Ann Reed, director, Other Mills`."""
        proper = [token.istitle() and self._may_be_name(index) for index, token in enumerate(self.written)]
        starts = [at for at, is_in in enumerate(proper) if is_in and (at in self._starts or not proper[at - 1])]
        titles = {end for ends in self._spans.get("{title}", {}).values() for end in ends}
        return 0 < len(titles) < len(starts) and not self.has("{name}")

    def find(self, index: MarkerIndex) -> Iterator[Marker]:
        """For each target, the first marker that matches."""
        found = set()
        words = {word for readings in self._readings for word in readings}
        for marker in index.candidates([*self._spans, *words]):
            if marker.target not in found and self._matches(marker.terms):
                found.add(marker.target)
                yield marker._replace(text=marker.as_found(words))

    def _read(self, text: str) -> None:
        lists = self._lists
        for token in tokens_of(text):
            word = fold(token)
            if token in PAUSES:
                self._starts.add(len(self.written))
            elif word and word not in lists["filler"]:
                is_joined = word[0] in lists["joined"] and len(word) > SHORTEST_STEM
                self._readings.append((word, word[1:]) if is_joined else (word,))
                self.written.append(token)
                if self._is(len(self.written) - 1, "opener") and len(self.written) - 1 in self._starts:
                    self._starts.add(len(self.written))

    def _is(self, index: int, name: str) -> bool:
        return 0 <= index < len(self._readings) and not self._lists[name].isdisjoint(self._readings[index])

    def _holds(self, start: int, words: Words) -> bool:
        readings = self._readings
        fits = start + len(words) <= len(readings)
        return fits and all(word in readings[start + offset] for offset, word in enumerate(words))

    def _mark(self, name: str, start: int, end: int) -> None:
        self._spans.setdefault(name, {}).setdefault(start, set()).add(end)

    def _find_listed(self, start: int) -> None:
        markers, kinds = self._speaker.markers, self._speaker.kinds
        for reading in self._readings[start]:
            for words, name in markers.runs.get(reading, ()):
                if self._holds(start, words):
                    is_self = name in ("the", "kind") if kinds is None else markers.kind_of.get(words) in kinds
                    for each in (*CLASSES_OF_LIST.get(name, (name,)), *["{self}"] * is_self):
                        self._mark(each, start, start + len(words))

    def _find_names(self) -> None:
        """A name counts from its first two words on, and with its kind before it, as in `the company Acme`."""
        if not self._speaker.names:
            return
        kind_starts: dict[int, list[int]] = {}
        for start, kind_ends in self._spans.get("{kind}", {}).items():
            for end in kind_ends:
                kind_starts.setdefault(end, []).append(start)
        ends: dict[int, int] = {}
        for name in self._speaker.names:
            for first in [index for index, words in enumerate(self._readings) if name[0] in words]:
                for length in range(min(2, len(name)), len(name) + 1):
                    if self._holds(first, name[:length]):
                        ends[first] = max(ends.get(first, 0), first + length)
        for first, end in ends.items():
            if end in self._spans.get("{kind}", ()) and self.written[end].istitle():
                end += 1  # Acme Foundation
            for start in (first, *kind_starts.get(first, ())):
                self._mark("{name}", start, end)
                self._mark("{self}", start, end)

    def _find_person(self, start: int) -> None:
        """A name starts at an honorific, at a known given name, or with two words in capitals."""
        token = self.written[start]
        if self._is(start, "honorific") and (len(token) > 1 or start == 0):
            starts = self._may_be_name(start + 1)
        else:
            first = start + 1 if self._is(start, "honorific") else start
            starts = (self._is(first, "given") or token.istitle()) and self._may_be_name(first)
            starts = starts and self._may_be_name(first + 1) and first + 1 not in self._starts
        end = start + 1
        while starts and end < start + 5 and self._may_be_name(end) and (end == start + 1 or end not in self._starts):
            end += 1
            self._mark("{person}", start, end)

    def _may_be_name(self, index: int) -> bool:
        if index >= len(self.written) or self.written[index].islower() or self.written[index].isdecimal():
            return False
        return not any(self._is(index, name) for name in ("common", "title", "kind", "barrier"))

    def _matches(self, terms: tuple[Term, ...]) -> bool:
        """No marker starts after a barrier such as `not`, and no gap holds one."""
        starts = self._starts if terms[0] == START else range(len(self.written))
        places = {start for start in starts if start in self._starts or not self._is(start - 1, "barrier")}
        for term in terms:
            places = self._advance(places, term)
            if not places:
                return False
        return True

    def _advance(self, places: set[int], term: Term) -> set[int]:
        count = len(self.written)
        if isinstance(term, frozenset):
            return {place + 1 for place in places if place < count and not term.isdisjoint(self._readings[place])}
        if term in (START, END):
            return places & (self._starts if term == START else {count})
        if term == GAP:
            return {end for place in places for end in self._gap_ends(place)}
        spans = self._spans.get(term, {})
        return {end for place in places for end in spans.get(place, ())}

    def _gap_ends(self, start: int) -> Iterator[int]:
        for end in range(start, min(start + self._speaker.longest_gap, len(self.written)) + 1):
            yield end
            if self._is(end, "barrier"):
                return
