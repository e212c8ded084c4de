"""The weighting functions, on counts alone."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from math import inf, log
from typing import Final, Literal, NamedTuple, get_args

Scheme = Literal["acc", "binary", "tf", "augmented-tf", "binary-idf", "tf-idf"]

SCHEMES: Final = get_args(Scheme)
OVER_A_COLLECTION: Final = ("binary-idf", "tf-idf")
IDF_DIGITS: Final = 12
"""The last digits of a logarithm differ from one C library to another."""


@dataclass(frozen=True)
class Coefficients:
    """Of the four criteria. The defaults are Fresno's."""

    frequency: float = 0.30
    title: float = 0.15
    position: float = 0.30
    emphasis: float = 0.25

    def __post_init__(self) -> None:
        if not all(0 <= value < inf for value in astuple(self)) or not any(astuple(self)):
            raise ValueError("coefficients must be finite, none negative, and one above zero")


class Criteria(NamedTuple):
    """Each sums to 1 over the terms of a page, or to 0 if it has nothing to count."""

    frequency: float
    title: float
    position: float
    emphasis: float


class Counts(NamedTuple):
    """How often each term occurs in the parts of one page."""

    text: Counter[str]
    outer: Counter[str]
    """In the first and last quarter of the text."""
    title: Counter[str]
    emphasised: Counter[str]

    @staticmethod
    def of(text: list[str], title: Counter[str], emphasised: Counter[str]) -> "Counts":
        """A term is in an outer quarter if over half of its place is."""
        quarter = (len(text) + 1) // 4
        return Counts(Counter(text), Counter(text[:quarter] + text[len(text) - quarter :]), title, emphasised)

    def criteria(self) -> dict[str, Criteria]:
        text, outer, title, emphasised = self
        of_text, of_title, of_emphasised = text.total() or 1, title.total() or 1, emphasised.total() or 1
        of_position = 2 * outer.total() + of_text
        return {
            term: Criteria(
                count / of_text,
                title.get(term, 0) / of_title,
                (2 * outer.get(term, 0) + count) / of_position,
                emphasised.get(term, 0) / of_emphasised,
            )
            for term, count in (dict.fromkeys(title, 0) | text).items()
        }


def weigh(
    counts: Counts,
    scheme: Scheme = "acc",
    coefficients: Coefficients | None = None,
    idf: Mapping[str, float] | None = None,
) -> dict[str, float]:
    """One page's weights: the heaviest first, and equals by name. A term that `idf` lacks is left out."""
    if scheme not in SCHEMES:
        raise ValueError(f"scheme must be one of {', '.join(SCHEMES)}, not {scheme!r}")
    weights = _combined(counts, coefficients or Coefficients()) if scheme == "acc" else _plain(counts.text, scheme)
    if scheme in OVER_A_COLLECTION:
        if idf is None:
            raise ValueError(f"{scheme} needs a collection: use term_vectors")
        weights = {term: weight * idf[term] for term, weight in weights.items() if term in idf}
    return {term: weights[term] for term in sorted(sorted(weights), key=weights.__getitem__, reverse=True)}


def inverse_frequencies(collection: Iterable[Counts]) -> dict[str, float]:
    """For each term, ln(the number of pages / the number whose text has it)."""
    pages = 0
    having: Counter[str] = Counter()
    for counts in collection:
        pages += 1
        having.update(counts.text.keys())
    return {term: round(log(pages / count), IDF_DIGITS) for term, count in having.items()}


def term_vectors(
    collection: Iterable[Counts],
    scheme: Scheme = "acc",
    coefficients: Coefficients | None = None,
    idf: Mapping[str, float] | None = None,
) -> list[dict[str, float]]:
    """The weights of each page of a collection, as scikit-learn's `DictVectorizer` takes them.

    :param idf: that of another collection, such as the one that a classifier was trained on.
    """
    if idf is None and scheme in OVER_A_COLLECTION:
        collection = list(collection)
        idf = inverse_frequencies(collection)
    return [weigh(counts, scheme, coefficients, idf) for counts in collection]


def _combined(counts: Counts, coefficients: Coefficients) -> dict[str, float]:
    a, b, c, d = astuple(coefficients)
    return {
        term: a * frequency + b * title + c * position + d * emphasis
        for term, (frequency, title, position, emphasis) in counts.criteria().items()
    }


def _plain(text: Counter[str], scheme: Scheme) -> dict[str, float]:
    if scheme in ("binary", "binary-idf"):
        return dict.fromkeys(text, 1.0)
    if scheme == "augmented-tf":
        highest = max(text.values(), default=1)
        return {term: 0.5 + 0.5 * count / highest for term, count in text.items()}
    return {term: float(count) for term, count in text.items()}
