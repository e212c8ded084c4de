"""`vipseg reflow`."""

from typing import TYPE_CHECKING

import click

from layoutlite.commandline import takes_page
from vips.commands.output import output_option, write_html

if TYPE_CHECKING:
    from layoutlite import Page


@click.command()
@output_option
@click.option("--no-images", is_flag=True, help="Write the text alone.")
@takes_page
def reflow(page: "Page", output: str, no_images: bool) -> None:
    """Write PAGE for a small screen.

    The HTML file has a table of contents, then the main content, and the navigation folded.
    """
    import vips

    write_html(vips.reflow(page, images=not no_images), output)
