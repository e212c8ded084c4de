"""`vipseg links` and `vipseg walk`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Final

import click

from layoutlite import InputError, archives
from layoutlite.commandline import note, print_json, takes_captures
from vips.analysis.choices import MAX_ATTEMPTS, MAX_LINKS
from vips.commands.collections import (
    base_url_option,
    one_format,
    pages_of,
    print_lines,
    rendering_of,
    settings_of,
    takes_choice,
)

if TYPE_CHECKING:
    from layoutlite import Capture, Options, Page
    from vips.analysis.links.graph import Level
    from vips.analysis.links.page import Link

USE_BASE_URL: Final = "--base-url gives saved pages their address"


@click.command()
@takes_choice
@click.option("--domains", is_flag=True, help="Count the links to each domain.")
@click.option("--graph", type=click.Choice(["pages", "domains"]), help="Write the graph between these, as CSV.")
@click.option("--csv", "as_csv", is_flag=True, help="Write CSV.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON: a line for each page, or the counts.")
@click.option("--graphml", is_flag=True, help="Write the graph as GraphML.")
@base_url_option
@takes_captures
def links(
    captures: "Iterable[Capture]",
    options: "Options",
    domains: bool,
    graph: "Level | None",
    as_csv: bool,
    as_json: bool,
    graphml: bool,
    base_url: str | None,
    **choice: Any,
) -> None:
    """List the links of INPUT.

    INPUT is pages, folders or archives, or - for one page on standard input.
    """
    import vips
    from vips.analysis.links.addresses import addressed

    form = one_format(csv=as_csv, json=as_json, graphml=graphml)
    pages = pages_of(addressed(captures, base_url), options)
    settings = settings_of(options, base_url=base_url, **choice)
    if graph or graphml:
        if domains or as_json:
            raise click.UsageError("a graph goes with neither --domains nor --json")
        found = vips.link_graph(pages, graph or "pages", **choice)
        if not found.nodes:
            note(f"no page has a domain; {USE_BASE_URL}")
        click.echo(vips.graphml(found, settings) if graphml else vips.graph_csv(found), nl=False)
    elif domains:
        counts = vips.count_domains(link for page in pages for link in vips.links(page, **choice))
        if not counts:
            note("no link has a domain" + ("" if base_url else f"; {USE_BASE_URL}"))
        _print_domains(counts, form, settings, rendering_of(options))
    else:
        _print_links(((page, vips.links(page, **choice)) for page in pages), form, choice)


@click.command()
@click.option("--start", metavar="URL", help="The page to start at.  [default: the first]")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same walk.")
@click.option(
    "--max-links", type=click.IntRange(1), default=MAX_LINKS, show_default=True, metavar="N", help="Links to gather."
)
@click.option(
    "--max-attempts",
    type=click.IntRange(1),
    default=MAX_ATTEMPTS,
    show_default=True,
    metavar="N",
    help="Pages to open.",
)
@takes_choice
@click.option("--json", "as_json", is_flag=True, help="Write JSON, with every link gathered.")
@base_url_option
@takes_captures
def walk(
    captures: "Iterable[Capture]", options: "Options", as_json: bool, base_url: str | None, **settings: Any
) -> None:
    """Walk through INPUT from link to link.

    INPUT is pages, folders or archives. The walk heads for the most linked domains.
    """
    import vips
    from vips.analysis.links.addresses import addressed
    from vips.views.links import walk_document, walk_lines

    if not isinstance(captures, archives.Archive):
        raise click.UsageError("a walk needs files or folders: standard input holds one page, which `links` reads")
    found = vips.walk(addressed(captures, base_url), **settings, **options)
    if error := found.steps[0].error:
        raise InputError(f"the walk cannot start: {error}")
    if as_json:
        print_json(walk_document(found, settings_of(options, base_url=base_url, **settings), rendering_of(options)))
    else:
        print_lines(walk_lines(found))


def _print_links(pages: "Iterable[tuple[Page, list[Link]]]", form: str, choice: dict[str, object]) -> None:
    from vips.views import links as views

    if form == "csv":
        click.echo(",".join(views.LINK_COLUMNS))
    for page, found in pages:
        if form == "json":
            print_json(views.links_document(page, found, choice), indent=None)
        elif form == "csv":
            print_lines(views.link_row(page, link) for link in found)
        else:
            print_lines([page.url or page.title, *[f"  {views.link_line(link)}" for link in found]])


def _print_domains(counts: list[tuple[str, int]], form: str, settings: dict[str, object], rendering: object) -> None:
    from vips.views.links import domain_lines, domains_document
    from vips.views.safe import csv_line

    if form == "json":
        print_json(domains_document(counts, settings, rendering))
    else:
        print_lines(["domain,links", *map(csv_line, counts)] if form == "csv" else domain_lines(counts))
