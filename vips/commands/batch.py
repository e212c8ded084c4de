"""`vipseg batch`."""

import re
import sys
from typing import Any, Final

import click

from layoutlite.commandline import takes_inputs, takes_options
from vips.batch.analyses import ANALYSES
from vips.batch.defaults import DEFAULT_MEMORY, DEFAULT_TIMEOUT, FORMATS
from vips.commands.segment import pdoc_option

SOME_PAGES_FAILED: Final = 3
INTERRUPTED: Final = 130


def _analyses(_context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(name.strip() for value in values for name in value.split(","))
    if unknown := [name for name in names if name not in ANALYSES]:
        raise click.BadParameter(f"{unknown[0]!r} is none of {', '.join(ANALYSES)}")
    return names


def _shard(_context: click.Context, _parameter: click.Parameter, value: str) -> tuple[int, int]:
    match = re.fullmatch("([0-9]{1,9})/([1-9][0-9]{0,8})", value)
    if not match or int(match[1]) > int(match[2]):
        raise click.BadParameter(f"{value!r} is not I/N, with I from 1 to N or from 0 to N-1")
    return int(match[1]), int(match[2])


@click.command()
@click.option("-o", "--output", required=True, metavar="OUT", help="The folder or fsspec URL for the results.")
@click.option(
    "--with", "analyses", metavar="NAME,…", multiple=True, callback=_analyses, help=f"Add any of {', '.join(ANALYSES)}."
)
@click.option(
    "--format",
    "file_format",
    type=click.Choice(FORMATS),
    default=FORMATS[0],
    show_default=True,
    help="A line for each page, or a row for each block.",
)
@pdoc_option
@click.option("-j", "--jobs", type=click.IntRange(1), metavar="N", help="Worker processes.  [default: all cores]")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="Stop a page after this long.",
)
@click.option(
    "--memory",
    type=click.IntRange(1),
    default=DEFAULT_MEMORY,
    show_default=True,
    metavar="MB",
    help="Stop a page whose worker grows past this.",
)
@click.option("--retry-errors", is_flag=True, help="Run the pages that have error lines again.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster of this scheduler.")
@click.option(
    "--shard", metavar="I/N", default="1/1", callback=_shard, help="Do only the Ith of N shares of the files."
)
@click.option("--progress/--no-progress", default=None, help="Show a progress bar.  [default: on a terminal]")
@takes_inputs
@takes_options
def batch(
    output: str,
    file_format: str,
    jobs: int | None,
    retry_errors: bool,
    scheduler: str | None,
    shard: tuple[int, int],
    progress: bool | None,
    **job: Any,
) -> None:
    """Segment every page of INPUT, into OUT.

    INPUT is pages, folders or archives. The same command resumes a run that was stopped. The exit status is 0 if no
    page failed, and 3 if some did.
    """
    from vips.batch.job import Job
    from vips.batch.run import run_batch

    if scheduler and jobs:
        raise click.UsageError("--jobs is for this machine; on a cluster, give `dask worker` its --nthreads")
    try:
        summary = run_batch(
            Job(**job),
            output,
            file_format=file_format,
            jobs=jobs,
            scheduler=scheduler,
            shard=shard,
            retry_errors=retry_errors,
            show_progress=sys.stderr.isatty() if progress is None else progress,
        )
    except KeyboardInterrupt:
        click.echo("Interrupted. The same command resumes the run.", err=True)
        sys.exit(INTERRUPTED)
    click.echo(summary)
    sys.exit(SOME_PAGES_FAILED if summary.failed else 0)
