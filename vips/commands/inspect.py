"""`vipseg inspect`."""

from typing import TYPE_CHECKING

import click

from layoutlite.commandline import takes_page
from vips.commands.output import output_option, write_html
from vips.commands.segment import pdoc_option, rules_option
from vips.segmentation.settings import Rules

if TYPE_CHECKING:
    from layoutlite import Page


@click.command()
@output_option
@pdoc_option
@rules_option
@takes_page
def inspect(page: "Page", output: str, pdoc: int, rules: Rules) -> None:
    """Show PAGE, its blocks and their reasons in an HTML file."""
    import vips

    write_html(vips.inspect(page, pdoc, rules=rules), output)
