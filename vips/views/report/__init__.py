"""One page on a batch run."""

from collections import Counter

from vips.batch.survey import Survey
from vips.views.standalone import standalone_page


def report_page(survey: Survey) -> str:
    return standalone_page("report/page.html", ["report/report.css"], run=survey, spread=_spread(survey.leaves))


def _spread(leaves: Counter[int]) -> list[tuple[str, int]]:
    """Pages in ranges that double: 1, 2–3, 4–7 and so on."""
    by_bits: Counter[int] = Counter()
    for count, pages in leaves.items():
        by_bits[count.bit_length()] += pages
    return [
        ("1" if bits == 1 else f"{2 ** (bits - 1):,}–{2**bits - 1:,}", by_bits[bits])
        for bits in range(1, max(by_bits, default=0) + 1)
    ]
