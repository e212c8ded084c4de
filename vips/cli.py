"""The `vipseg` command."""

from layoutlite.commandline import program
from vips.commands.batch import batch
from vips.commands.evaluate import evaluate
from vips.commands.inspect import inspect
from vips.commands.links import links, walk
from vips.commands.record import record
from vips.commands.reflow import reflow
from vips.commands.report import report
from vips.commands.segment import segment
from vips.commands.terms import terms
from vips.commands.text import text


@program
def main() -> None:
    """Segment and analyse saved web pages without a browser.

    PAGE is an HTML file, a web archive, a folder, or - for standard input. INPUT is any number of files and folders.
    """


main.add_command(segment)
main.add_command(text)
main.add_command(record)
main.add_command(inspect)
main.add_command(reflow)
main.add_command(terms)
main.add_command(links)
main.add_command(walk)
main.add_command(evaluate)
main.add_command(batch)
main.add_command(report)
