"""The terms of one page, with the four criteria of each."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Final, NamedTuple

import regex

from layoutlite import Gap, Node, Page, Run, read_runs
from layoutlite.garbage import collection_paused
from vips.analysis.language.detection import detect_language
from vips.analysis.language.stop_words import languages
from vips.analysis.language.words import Analyser
from vips.analysis.places import Choice, Places
from vips.analysis.terms.emphasis import Cause, RunningText, cause_of
from vips.analysis.terms.look import Look, Looks
from vips.analysis.terms.weights import Coefficients, Counts, Criteria, Scheme, weigh
from vips.block import Block, segment

_CASE_PROPERTIES: Final = ("text-transform", "font-variant-caps")
_CASED: Final = regex.compile(r"\p{Cased}")


class Emphasis(NamedTuple):
    """A passage that stands out, and why."""

    text: str
    node: Node
    causes: list[Cause]


class _Passage(NamedTuple):
    run: Run
    look: Look
    emphases: list[str]


@dataclass(frozen=True)
class Terms:
    """It keeps its page alive. Keep only `counts`, or the weights, of each page of a large collection."""

    language: str
    counts: Counts
    _emphasised: list[tuple[str, _Passage]]

    def weights(self, scheme: Scheme = "acc", coefficients: Coefficients | None = None) -> dict[str, float]:
        """A sparse vector, the heaviest term first. The schemes with IDF need a collection: see `term_vectors`."""
        return weigh(self.counts, scheme, coefficients)

    def criteria(self) -> dict[str, Criteria]:
        return self.counts.criteria()

    def emphases(self) -> dict[str, list[Emphasis]]:
        """For each term that is emphasised, the passages in which it is."""
        explained: dict[Run, Emphasis] = {}
        found: dict[str, list[Emphasis]] = {}
        for term, (run, look, names) in self._emphasised:
            if run not in explained:
                explained[run] = Emphasis(run.text, run.node, [cause_of(name, run.node, look) for name in names])
            passages = found.setdefault(term, [])
            if not passages or passages[-1] is not explained[run]:
                passages.append(explained[run])
        return found


@collection_paused()
def terms(
    page: Page,
    root: Block | None = None,
    *,
    roles: str | Collection[str] = (),
    regions: str | Collection[str] = (),
    language: str | None = None,
    tokenisers: str | Collection[str] = (),
    stop_words: Collection[str] | None = None,
) -> Terms:
    """Count the terms of a page's title and visible text.

    :param root: the page's blocks, if it is segmented already. Only `roles` and `regions` need them.
    :param roles: with `regions`, count only the text of such blocks.
    :param language: an ISO 639-1 code; by default the text tells.
    :param tokenisers: "jieba" for Chinese and "janome" for Japanese, from the extras `chinese` and `japanese`.
    :param stop_words: in place of the language's own.
    """
    if language is not None and language not in languages():
        raise ValueError(f"language must be one of {', '.join(languages())}, not {language!r}")
    page, choice = page.revealed(), Choice(roles, regions)
    runs = read_runs([page.root])
    passages = _passages(runs)
    if not choice.takes_all:
        places = Places(root or segment(page))
        passages = [passage for passage in passages if choice.takes(places.leaf_of(passage.run.node))]
    text, starts = _joined(runs, [passage.run for passage in passages])
    language = language or detect_language(f"{page.title}\n{text}", page.root.attributes.get("lang", ""))
    analyser = Analyser(language, [tokenisers] if isinstance(tokenisers, str) else tokenisers, stop_words)
    found = analyser.terms(text)
    emphasised = [
        (term, passage) for middle, term in found if (passage := passages[bisect_right(starts, middle) - 1]).emphases
    ]
    counts = Counts.of(
        [term for _, term in found],
        Counter([term for _, term in analyser.terms(page.title)]),
        Counter([term for term, _ in emphasised]),
    )
    return Terms(language, counts, emphasised)


def _passages(runs: list[Run]) -> list[_Passage]:
    """The runs that can be read, each with the properties in which it stands out."""
    looks = Looks()
    legible = [(run, look) for run in runs if (look := looks.of(run.node)).is_legible]
    if not legible:
        return []
    running = RunningText(legible)
    emphases = {look: running.emphases(look) for look in {look for _, look in legible}}
    return [_Passage(run, look, _showing(emphases[look], run.text)) for run, look in legible]


def _showing(emphases: list[str], text: str) -> list[str]:
    """Upper case does nothing to a script that has no case."""
    if not emphases or text.isascii() or _CASED.search(text):
        return emphases
    return [name for name in emphases if name not in _CASE_PROPERTIES]


def _joined(runs: Iterable[Run], kept: list[Run]) -> tuple[str, list[int]]:
    """The text of the runs that are kept, and where each starts in it. A word may go on from one run to the next."""
    wanted = set(kept)
    pieces, starts, length, follows = [], [], 0, False
    for run in runs:
        if run in wanted:
            piece = run.text if follows and run.gap == Gap.NONE else f" {run.text}"
            pieces.append(piece)
            starts.append(length)
            length += len(piece)
        follows = run in wanted
    return "".join(pieces), starts
