"""`vipseg segment`."""

from typing import TYPE_CHECKING

import click

from layoutlite.commandline import print_json, printable, takes_page
from vips.segmentation.settings import DEFAULT_PDOC, HIGHEST_DOC, LOWEST_DOC

if TYPE_CHECKING:
    from layoutlite import Page

pdoc_option = click.option(
    "--pdoc",
    type=click.IntRange(LOWEST_DOC, HIGHEST_DOC),
    default=DEFAULT_PDOC,
    show_default=True,
    metavar="N",
    help="The permitted degree of coherence: higher gives smaller blocks.",
)


@click.command()
@pdoc_option
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
@takes_page
def segment(page: "Page", pdoc: int, as_json: bool) -> None:
    """Print the tree of the blocks of PAGE."""
    import vips
    from vips.views.tree import as_document, outline

    root = vips.segment(page, pdoc)
    if as_json:
        print_json(as_document(page, root))
    else:
        click.echo(printable(outline(root)))
