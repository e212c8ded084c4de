"""Term weights as text, CSV and JSON."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Final, NamedTuple

from layoutlite import Page
from vips.analysis.choices import TERM_LIBRARIES
from vips.analysis.terms.emphasis import Cause
from vips.analysis.terms.page import Terms
from vips.analysis.terms.weights import Counts, Criteria
from vips.views.safe import csv_line
from vips.views.versions import heading

DIGITS: Final = 6
LIBRARY_OF_TOKENISER: Final = {"jieba": "rjieba", "janome": "janome"}


class Passage(NamedTuple):
    text: str
    xpath: str
    causes: list[Cause]


class Report(NamedTuple):
    """What is written of a page. It does not hold the page, so those of a whole collection fit in memory."""

    summary: dict[str, object]
    language: str
    counts: Counts
    emphases: dict[str, list[Passage]] | None
    """None unless the weights are to be explained."""

    @staticmethod
    def of(page: Page, terms: Terms, explain: bool) -> "Report":
        if not explain:
            return Report(page.summary(), terms.language, terms.counts, None)
        emphases = {
            term: [Passage(text, node.xpath, causes) for text, node, causes in found]
            for term, found in terms.emphases().items()
        }
        return Report(page.summary(), terms.language, terms.counts, emphases)


def term_lines(report: Report, weights: Mapping[str, float]) -> Iterator[str]:
    yield f"{report.summary['url'] or report.summary['title']}  ({report.language})"
    if report.emphases is None:
        yield from (f"{weight:>8.4f}  {term}" for term, weight in weights.items())
        return
    criteria = report.counts.criteria()
    yield "  weight" + "".join(f"{name:>10}" for name in Criteria._fields)
    for term, weight in weights.items():
        yield f"{weight:>8.4f}{''.join(f'{value:>10.4f}' for value in criteria[term])}  {term}"
        yield from (f"{'':10}{cause}" for cause in _causes(report.emphases.get(term, [])))


def term_columns(explain: bool) -> str:
    return csv_line(["page", "language", "term", "weight", *([*Criteria._fields, "causes"] if explain else [])])


def term_rows(report: Report, weights: Mapping[str, float]) -> Iterator[str]:
    criteria = {} if report.emphases is None else report.counts.criteria()
    for term, weight in weights.items():
        cells: list[str | float] = [str(report.summary["url"] or ""), report.language, term, round(weight, DIGITS)]
        if report.emphases is not None:
            cells += [round(value, DIGITS) for value in criteria[term]]
            cells.append(" ".join(_causes(report.emphases.get(term, []))))
        yield csv_line(cells)


def terms_document(
    report: Report, weights: Mapping[str, float], settings: Mapping[str, object], tokenisers: Iterable[str]
) -> dict[str, object]:
    libraries = (*TERM_LIBRARIES, *[LIBRARY_OF_TOKENISER[name] for name in tokenisers])
    document = heading("vips-terms", libraries, settings) | report.summary
    document |= {"language": report.language, "terms": rounded(weights)}
    if report.emphases is not None:
        criteria = report.counts.criteria()
        document["explanations"] = {
            term: rounded(criteria[term]._asdict()) | {"passages": list(map(_as_dict, report.emphases.get(term, [])))}
            for term in weights
        }
    return document


def rounded(values: Mapping[str, float]) -> dict[str, object]:
    return {name: round(value, DIGITS) for name, value in values.items()}


def _as_dict(passage: Passage) -> dict[str, object]:
    return passage._asdict() | {"causes": [cause._asdict() for cause in passage.causes]}


def _causes(passages: list[Passage]) -> list[str]:
    return list(dict.fromkeys(str(cause) for passage in passages for cause in passage.causes))
