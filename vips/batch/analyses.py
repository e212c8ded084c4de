"""What `--with` can add to a page's record."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, NamedTuple

import vips
from vips.analysis.choices import LINK_LIBRARIES, TERM_LIBRARIES

if TYPE_CHECKING:
    from layoutlite import Page
    from vips.block import Block


class Analysis(NamedTuple):
    """Gives JSON's types. Its name is its key: in the record if it is `of_page`, in each block if it is `of_block`."""

    of_page: "Callable[[Page, Block], object] | None" = None
    of_block: "Callable[[Block], object] | None" = None
    libraries: tuple[str, ...] = ()
    """Those whose versions can change its result."""


def _links(page: "Page", root: "Block") -> object:
    from vips.analysis.links.page import links

    return [link.as_dict() for link in links(page, root)]


def _terms(page: "Page", root: "Block") -> object:
    """As a list, since terms for keys would each become a column in a table."""
    from vips.analysis.terms.page import terms

    found = terms(page, root)
    weights = [{"term": term, "weight": round(weight, 6)} for term, weight in found.weights().items()]
    return {"language": found.language, "weights": weights}


ANALYSES: Final = {
    "text": Analysis(of_page=lambda page, _root: vips.main_text(page)),
    "features": Analysis(of_block=lambda block: block.features.as_dict()),
    "terms": Analysis(of_page=_terms, libraries=TERM_LIBRARIES),
    "links": Analysis(of_page=_links, libraries=LINK_LIBRARIES),
}
