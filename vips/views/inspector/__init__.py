"""The inspector: one HTML file that shows a page, its blocks, and why they were cut so."""

from typing import Final

from layoutlite import Page
from layoutlite.garbage import collection_paused
from vips.block import segment
from vips.segmentation.settings import DEFAULT_PDOC, HIGHEST_DOC, LOWEST_DOC, Rules, Settings
from vips.views.inspector.blocks import block_data
from vips.views.inspector.nodes import listed_nodes, node_data
from vips.views.inspector.reasons import method_of, unpruned
from vips.views.inspector.tiles import picture_data
from vips.views.standalone import standalone_page

FORMAT_VERSION: Final = 1
SCRIPTS: Final = ["elements", "model", "tree", "stage", "marks", "details", "rounds", "main"]


@collection_paused()
def inspect(page: Page, pdoc: int = DEFAULT_PDOC, settings: Settings | None = None, rules: Rules = "default") -> str:
    """The inspector of a page, as HTML that needs no other file. It takes what `segment` takes.

    :param pdoc: where its slider starts.
    """
    page = page.revealed()
    root = unpruned(segment(page, pdoc, settings, rules))
    numbers = listed_nodes(page)
    about = {"format": "vips-inspector", "version": FORMAT_VERSION, **page.summary(), "pdoc": pdoc, **method_of(root)}
    return standalone_page(
        "inspector/page.html",
        ["inspector/frame.css", "inspector/panels.css"],
        [f"inspector/{name}.js" for name in SCRIPTS],
        about=about,
        data={"about": about, **node_data(numbers), **block_data(root, numbers), "picture": picture_data(page)},
        pdocs=(LOWEST_DOC, HIGHEST_DOC),
    )
