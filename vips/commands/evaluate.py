"""`vipseg evaluate`."""

from typing import TYPE_CHECKING, Final

import click

import layoutlite
from layoutlite.commandline import print_json, printable, takes_options

if TYPE_CHECKING:
    from layoutlite import Options
    from vips.evaluation.comparison import Evaluation

FORMAT_VERSION: Final = 1


@click.command()
@click.argument("ours_path", metavar="OURS")
@click.argument("truth_path", metavar="TRUTH")
@click.option("--page", "location", metavar="PAGE", help="The page, to score over its nodes and characters too.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
@takes_options
def evaluate(ours_path: str, truth_path: str, location: str | None, as_json: bool, options: "Options") -> None:
    """Score the segmentations in OURS against those in TRUTH with extended BCubed.

    Both files are in the JSON of the Webis segmentation benchmark, as `vipseg segment --webis` writes it.
    """
    import vips

    page = None if location is None else layoutlite.render_file(location, **options)
    ours, truth = vips.read_webis(ours_path), vips.read_webis(truth_path)
    if ours.id != truth.id:
        click.echo(f"note: the files are of different pages, {ours.id!r} and {truth.id!r}", err=True)
    rows = vips.evaluate(ours, truth, page)
    if as_json:
        made_by = {"versions": {"layoutlite": layoutlite.__version__}} if page is None else page.summary()
        scores = [row._asdict() for row in rows]
        print_json({"format": "vips-evaluation", "version": FORMAT_VERSION, **made_by, "id": ours.id, "scores": scores})
    else:
        click.echo(printable(_table(rows)))


def _table(rows: "list[Evaluation]") -> str:
    lines = [list(rows[0]._fields), *[[*row[:3], *[f"{number:.4f}" for number in row[3:]]] for row in rows]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
