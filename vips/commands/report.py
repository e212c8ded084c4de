"""`vipseg report`."""

import click

from vips.commands.output import write_html


@click.command()
@click.argument("run", metavar="OUT")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="The HTML file to write, or - for standard output.  [default: OUT/report.html]",
)
def report(run: str, output: str | None) -> None:
    """Write one HTML page on the batch run in OUT."""
    from vips.batch.storage import Folder
    from vips.batch.survey import Survey
    from vips.views.report import report_page

    html = report_page(Survey(run))
    if output is None:
        with Folder(run).create("report.html", scratch="") as file:
            file.write(html.encode())
        click.echo(f"{run.rstrip('/')}/report.html")
    else:
        write_html(html, output)
