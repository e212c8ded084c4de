"""`vipseg record`."""

from contextlib import redirect_stdout
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Final

import click

from layoutlite import InputError, LayoutliteError, option_values
from layoutlite.commandline import note, print_json, takes_captures
from vips.commands.collections import NO_PAGE, base_url_option

if TYPE_CHECKING:
    from collections.abc import Iterable

    from layoutlite import Capture, Options
    from vips.analysis.records.model import Scope

FORMAT_OF_SUFFIX: Final = {".html": "html", ".htm": "html", ".json": "json"}


def _print_sheet(context: click.Context, _parameter: click.Parameter, is_wanted: bool) -> None:
    if is_wanted and not context.resilient_parsing:
        from vips.views.records import records_sheet

        click.echo(records_sheet().encode(), nl=False)
        context.exit()


def _note_left_out(capture: "Capture", error: LayoutliteError) -> None:
    name = capture.url or capture.entry.source
    note(f"left out: {name}: {str(error).removeprefix(f'{name}: ')}")


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["xml", "html", "json", "dc"]),
    help="dc is Dublin Core.  [default: by the name of the output, or xml]",
)
@click.option("-o", "--output", metavar="FILE", default="-", help="Write to a file; XML gets its sheet beside it.")
@click.option(
    "--scope",
    type=click.Choice(["host", "domain", "path"]),
    default="host",
    show_default=True,
    help="What one site is: a host, a registrable domain, or a host's first folder.",
)
@base_url_option
@click.option("--date", metavar="DATE", callback=option_values.date, help="When a folder was captured.")
@click.option("--markers", "marker_files", metavar="FILE", multiple=True, help="Add a file of markers.")
@click.option(
    "--pages",
    type=click.IntRange(1),
    default=6,
    show_default=True,
    metavar="N",
    help="The most pages to read of a site.",
)
@click.option(
    "--sheet", is_flag=True, is_eager=True, expose_value=False, callback=_print_sheet, help="Print the XSLT sheet."
)
@takes_captures
def record(
    captures: "Iterable[Capture]",
    options: "Options",
    form: str | None,
    output: str,
    scope: "Scope",
    base_url: str | None,
    date: datetime | None,
    marker_files: tuple[str, ...],
    pages: int,
) -> None:
    """Write a catalogue record for each site in INPUT.

    INPUT is pages, folders or archives, or - for one page on standard input.
    """
    import vips
    from vips.views import records as views

    found = vips.site_records(
        captures,
        base_url=base_url,
        date=date,
        markers=vips.Markers(*marker_files),
        settings=vips.RecordSettings(scope, most_pages=pages),
        on_error=_note_left_out,
        **options,
    )
    records = list(found)
    if not records:
        raise InputError(NO_PAGE)
    form = form or FORMAT_OF_SUFFIX.get(Path(output).suffix.lower(), "xml")
    writers = {"xml": views.records_xml, "html": views.records_html, "dc": views.records_dublin_core}
    with click.open_file(output, "w", encoding="utf-8", errors="backslashreplace") as file, redirect_stdout(file):
        if form == "json":
            print_json(views.records_json(records))
        else:
            click.echo(writers[form](records), nl=False)
    sheet = Path(output).parent / views.SHEET_NAME
    if form == "xml" and output != "-" and Path(output).is_file() and not sheet.exists():
        sheet.write_bytes(views.records_sheet().encode())
