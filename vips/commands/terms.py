"""`vipseg terms`."""

from collections.abc import Iterable
from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING, Any, Final, TextIO

import click

from layoutlite.commandline import print_json, takes_captures
from vips.analysis.choices import TOKENISERS
from vips.analysis.terms.weights import OVER_A_COLLECTION, SCHEMES, Coefficients, Scheme, inverse_frequencies, weigh
from vips.commands.collections import one_format, pages_of, print_lines, takes_choice

if TYPE_CHECKING:
    from layoutlite import Capture, Options

SHOWN: Final = 20


def _coefficients(_context: click.Context, _parameter: click.Parameter, value: str) -> Coefficients:
    try:
        frequency, title, position, emphasis = map(float, value.split(","))
        return Coefficients(frequency, title, position, emphasis)
    except ValueError:
        raise click.BadParameter(f"{value!r} is not four numbers, none negative and one above zero") from None


def _language(_context: click.Context, _parameter: click.Parameter, value: str | None) -> str | None:
    from vips.analysis.language.stop_words import languages

    if value is not None and value not in languages():
        raise click.BadParameter(f"{value!r} is none of {', '.join(languages())}")
    return value


def _words(_context: click.Context, _parameter: click.Parameter, file: TextIO | None) -> list[str] | None:
    try:
        return None if file is None else file.read().split()
    except UnicodeDecodeError:
        raise click.BadParameter("the file is not UTF-8") from None


@click.command()
@click.option("--scheme", type=click.Choice(SCHEMES), default="acc", show_default=True, help="The weighting function.")
@click.option(
    "--coefficients",
    metavar="F,T,P,E",
    default=",".join(map(str, asdict(Coefficients()).values())),
    show_default=True,
    callback=_coefficients,
    help="ACC's shares for frequency, title, position and emphasis.",
)
@click.option("--explain", is_flag=True, help="Give each term's four values, and the CSS behind each emphasis.")
@click.option(
    "--top",
    type=click.IntRange(0),
    metavar="N",
    help=f"Terms a page; 0 for all.  [default: {SHOWN}, all in CSV or JSON]",
)
@takes_choice
@click.option("--language", metavar="CODE", callback=_language, help="Such as en.  [default: found from the text]")
@click.option(
    "--tokeniser",
    "tokenisers",
    type=click.Choice(list(TOKENISERS)),
    multiple=True,
    help="Find Chinese (jieba) or Japanese (janome) words by a dictionary; each needs an extra.",
)
@click.option(
    "--stop-words", type=click.File(encoding="utf-8-sig"), callback=_words, help="Use these in place of the language's."
)
@click.option("--csv", "as_csv", is_flag=True, help="Write CSV.")
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each page.")
@takes_captures
def terms(
    captures: "Iterable[Capture]",
    options: "Options",
    scheme: Scheme,
    coefficients: Coefficients,
    explain: bool,
    top: int | None,
    as_csv: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Weigh the terms of each page of INPUT.

    INPUT is pages, folders or archives, or - for one page on standard input.
    """
    import vips
    from vips.views.terms import Report, term_columns, term_lines, term_rows, terms_document

    form = one_format(csv=as_csv, json=as_json)
    top = SHOWN if top is None and form == "text" else top or None
    pages = pages_of(captures, options)
    reports: Iterable[Report] = (Report.of(page, vips.terms(page, **settings), explain) for page in pages)
    idf = None
    if scheme in OVER_A_COLLECTION:
        reports = list(reports)
        idf = inverse_frequencies(report.counts for report in reports)
    recorded = {**settings, "scheme": scheme, "coefficients": asdict(coefficients), "top": top}
    if form == "csv":
        click.echo(term_columns(explain))
    for report in reports:
        weights = dict(islice(weigh(report.counts, scheme, coefficients, idf).items(), top))
        if form == "json":
            print_json(terms_document(report, weights, recorded, settings["tokenisers"]), indent=None)
        else:
            print_lines((term_rows if form == "csv" else term_lines)(report, weights))
