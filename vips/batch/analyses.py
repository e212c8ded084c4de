"""What `--with` can add to a page's record."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, NamedTuple

import vips

if TYPE_CHECKING:
    from layoutlite import Page
    from vips.block import Block


class Analysis(NamedTuple):
    """Gives JSON's types. Its name is its key: in the record if it is `of_page`, in each block if it is `of_block`."""

    of_page: "Callable[[Page, Block], object] | None" = None
    of_block: "Callable[[Block], object] | None" = None


def _terms(terms: "vips.Terms") -> object:
    """As a list, since terms for keys would each become a column in a table."""
    weights = [{"term": term, "weight": round(weight, 6)} for term, weight in terms.weights().items()]
    return {"language": terms.language, "weights": weights}


ANALYSES: Final = {
    "text": Analysis(of_page=lambda page, _root: vips.main_text(page)),
    "features": Analysis(of_block=lambda block: block.features.as_dict()),
    "terms": Analysis(of_page=lambda page, root: _terms(vips.terms(page, root))),
    "links": Analysis(of_page=lambda page, root: [link.as_dict() for link in vips.links(page, root)]),
}
