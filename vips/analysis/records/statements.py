"""The sentences in which a site speaks of itself, or of its research."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Final

from vips.analysis.records.lines import Line, PageText
from vips.analysis.records.matching import Sentence, Speaker
from vips.analysis.records.model import RESEARCH_FIELDS, STATEMENTS, Entry, RecordSettings, Visit
from vips.analysis.records.patterns import Marker
from vips.analysis.records.words import sentences_of

LONGEST_HEADING: Final = 6
FEWEST_WORDS_AMONG_LINKS: Final = 10
"""A sentence this long is prose, though its block be a menu."""
FEWEST_PRESENTING_WORDS: Final = 10
"""What is shorter under `About us` is a slogan."""
FEWEST_LEADING_WORDS: Final = 12
SIGNS_OF_RESEARCH: Final = frozenset({"problem", "hypothesis", "summary", "conclusion", "bibliography"})

Finding = tuple[str, Entry]


class Statements:
    def __init__(self, text: PageText, visit: Visit, speaker: Speaker, settings: RecordSettings) -> None:
        self._text = text
        self._visit = visit
        self._speaker = speaker
        self._settings = settings

    def find(self) -> list[Finding]:
        """Those of the body in its order, then those of the meta description and the title."""
        found = [finding for index in range(len(self._text.lines)) for finding in self._at(index)]
        for text in (self._text.meta("description"), self._text.page.title):
            found += [self._finding(marker, sentence) for marker, sentence in self._marked(text)]
        research = {field for field, _ in found if field in RESEARCH_FIELDS}
        is_research = len(research) >= self._settings.fewest_research_fields and research & SIGNS_OF_RESEARCH
        return [finding for finding in found if finding[0] in STATEMENTS or (is_research and finding[0] in research)]

    def _at(self, index: int) -> Iterator[Finding]:
        line = self._text.lines[index]
        label, colon, rest = line.text.partition(":")
        for marker in self._headings(label):
            if colon and rest.strip():
                passages = [(line, rest.strip())]
            else:
                passages = [] if line.is_link else [(under, under.text) for under in self._under(index, marker)]
            for under, passage in passages:
                sentence = sentences_of(passage)[0]
                is_claim = self._is_statement(sentence) and not Sentence(sentence, self._speaker).is_denial
                if is_claim and self._is_own(under, sentence):
                    yield self._finding(marker, sentence)
        if line.length >= self._settings.fewest_words:
            for marker, sentence in self._marked(line.text):
                if self._is_own(line, sentence):
                    yield self._finding(marker, sentence)

    def _headings(self, text: str) -> list[Marker]:
        if text.count(" ") >= LONGEST_HEADING:
            return []
        return list(Sentence(text.lstrip("0123456789.-) "), self._speaker).find(self._speaker.markers.headings))

    def _under(self, index: int, heading: Marker) -> list[Line]:
        """The line after a heading, or the items of the list after it. A presentation may come after a slogan."""
        lines = self._text.lines
        later = (lines[place] for place in range(index + 1, len(lines)))
        following = takewhile(lambda line: not line.is_link and not self._headings(line.text), later)
        if heading.target == "presentation":
            return [line for line in islice(following, 2) if line.length >= FEWEST_PRESENTING_WORDS][:1]
        near = list(islice(following, self._settings.most_entries))
        return [line for line in near if line is near[0] or (line.list_node and line.list_node is near[0].list_node)]

    def _marked(self, text: str) -> Iterator[tuple[Marker, str]]:
        for sentence in sentences_of(text):
            for marker in Sentence(sentence, self._speaker).find(self._speaker.markers.sentences):
                if marker.target in (*STATEMENTS, *RESEARCH_FIELDS) and self._is_statement(sentence):
                    yield marker, sentence

    def _is_statement(self, text: str) -> bool:
        """Neither a question, nor a mere lead-in to a list, nor about cookies, a report or the like."""
        words = Sentence(text, self._speaker)
        fewest = FEWEST_LEADING_WORDS if text.endswith(":") else self._settings.fewest_words
        is_whole = len(words) >= fewest and not words.is_unfinished
        return is_whole and not text.endswith(("?", "؟")) and not words.has("foreign")

    def _is_own(self, line: Line, sentence: str) -> bool:
        """Whether the place of a sentence lets it be the site's word on itself."""
        if line.is_link or line.is_quoted or (self._visit.kind != "about" and line.is_teaser):
            return False
        block, length = line.block, sentence.count(" ") + 1
        if block.is_overlay and block.role == "interaction":
            return False
        if length >= FEWEST_WORDS_AMONG_LINKS:
            return True
        if block.role == "navigation":
            return False
        return length >= self._settings.fewest_words_aside or (block.role, block.region) == ("information", "main")

    def _finding(self, marker: Marker, sentence: str) -> Finding:
        return marker.target, Entry(sentence, self._visit.url, sentence, marker.text)
