"""`vipseg text`."""

from typing import TYPE_CHECKING

import click

from layoutlite.commandline import printable, takes_page

if TYPE_CHECKING:
    from layoutlite import Page


@click.command()
@click.option("--markdown", "as_markdown", is_flag=True, help="Keep headings, lists, links, tables and the like.")
@click.option("--all", "whole", is_flag=True, help="Print all visible text, with menus and footers.")
@takes_page
def text(page: "Page", as_markdown: bool, whole: bool) -> None:
    """Print the main text of PAGE."""
    import vips

    content = vips.all_content(page) if whole else vips.main_content(page)
    if output := vips.markdown(content) if as_markdown else content.text:
        click.echo(printable(output))
