"""`vipseg segment`."""

from typing import TYPE_CHECKING, get_args

import click

from layoutlite.commandline import print_json, printable, takes_page
from vips.commands.pictures import SavePictures, takes_pictures
from vips.segmentation.settings import DEFAULT_PDOC, HIGHEST_DOC, LOWEST_DOC, Rules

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
rules_option = click.option(
    "--rules",
    type=click.Choice(get_args(Rules)),
    default="default",
    help="Choose published for the method of 2003.",
)


@click.command()
@pdoc_option
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
@click.option("--webis", is_flag=True, help="Write the JSON of the Webis segmentation benchmark.")
@click.option("--id", "page_id", metavar="TEXT", help="The page's id for --webis, in place of its URL or title.")
@takes_pictures
@takes_page
def segment(
    page: "Page", pdoc: int, rules: Rules, as_json: bool, webis: bool, page_id: str | None, save_pictures: SavePictures
) -> None:
    """Print the tree of the blocks of PAGE."""
    import vips
    from vips.views.tree import as_document, outline

    if as_json and webis:
        raise click.UsageError("choose one of --json and --webis")
    root = vips.segment(page, pdoc, rules=rules)
    save_pictures(root)
    if webis:
        print_json(vips.as_webis(page.revealed(), {"vips": root}, page_id))
    elif as_json:
        print_json(as_document(page, root))
    else:
        click.echo(printable(outline(root)))
