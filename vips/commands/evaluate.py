"""`vipseg evaluate`."""

from typing import TYPE_CHECKING, Final

import click

from layoutlite.commandline import print_json, printable, takes_optional_page
from layoutlite.provenance import versions

if TYPE_CHECKING:
    from layoutlite import Page
    from vips.evaluation.comparison import Evaluation

FORMAT_VERSION: Final = 1


@click.command()
@click.argument("ours_path", metavar="OURS")
@click.argument("truth_path", metavar="TRUTH")
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
@takes_optional_page
def evaluate(ours_path: str, truth_path: str, as_json: bool, page: "Page | None") -> None:
    """Score the segmentations in OURS against those in TRUTH.

    Both files are in the JSON of the Webis segmentation benchmark, as `vipseg segment --webis` writes it. The score
    is extended BCubed over pixels, and with --page over that page's nodes and characters too.
    """
    import vips

    ours, truth = vips.read_webis(ours_path), vips.read_webis(truth_path)
    if ours.id != truth.id:
        click.echo(f"note: the files are of different pages, {ours.id!r} and {truth.id!r}", err=True)
    rows = vips.evaluate(ours, truth, page)
    if as_json:
        made_by = {"versions": versions(), **({} if page is None else page.summary())}
        scores = [row._asdict() for row in rows]
        print_json({"format": "vips-evaluation", "version": FORMAT_VERSION, **made_by, "id": ours.id, "scores": scores})
    else:
        click.echo(printable(_table(rows)))


def _table(rows: "list[Evaluation]") -> str:
    lines = [list(rows[0]._fields), *[[*row[:3], *[f"{number:.4f}" for number in row[3:]]] for row in rows]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
