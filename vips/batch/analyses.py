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


ANALYSES: Final = {
    "text": Analysis(of_page=lambda page, _root: vips.main_text(page)),
    "features": Analysis(of_block=lambda block: block.features.as_dict()),
}
