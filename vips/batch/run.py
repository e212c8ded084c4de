"""A run from end to end: into a folder, or as a generator."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Unpack

from layoutlite import InputError
from layoutlite.archives import Selection, find_inputs
from vips.batch import manifest
from vips.batch.defaults import DEFAULT_MEMORY, DEFAULT_TIMEOUT, FORMATS
from vips.batch.job import Job
from vips.batch.local import index_all, run_here
from vips.batch.manifest import Manifest, Part, RefusedError
from vips.batch.output import SCRATCH_PREFIX, PartFiles
from vips.batch.progress import Bars
from vips.batch.records import Record
from vips.batch.runner import Runner
from vips.batch.seals import check_seals
from vips.batch.storage import Folder
from vips.batch.summary import Summary
from vips.batch.task import Task
from vips.batch.workers import usable_cores
from vips.segmentation.settings import DEFAULT_PDOC

if TYPE_CHECKING:
    from layoutlite import Options

Location = str | os.PathLike[str]
Locations = Location | Iterable[Location]


def segment_archives(
    inputs: Locations,
    output: Location | None = None,
    *,
    resources: Locations | None = (),
    selection: Selection | None = None,
    pdoc: int = DEFAULT_PDOC,
    analyses: Iterable[str] = (),
    index_dir: Location | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    memory: int = DEFAULT_MEMORY,
    jobs: int | None = None,
    **options: "Unpack[Options]",
) -> Iterator[Record]:
    """The record of each page of archives, folders or files, in their order, as `vipseg batch` writes it.

    Closing the generator ends its worker processes. The options are those of the command, and of `layoutlite.render`.

    :param output: a folder to finish the run in first, from which a later call or the command can resume it. The
        records are then all of that folder's, as `read_batch` gives them.
    :param resources: files that only supply resources and originals. None streams the inputs, with no index.
    :param analyses: what `--with` takes.
    """
    job = Job(
        find_inputs(inputs),
        None if resources is None else find_inputs(resources),
        selection or Selection(),
        options,
        pdoc,
        tuple(analyses),
        None if index_dir is None else os.fspath(index_dir),
        timeout,
        memory,
    )
    if output is not None:
        run_batch(job, output, jobs=jobs)
        yield from read_batch(output)
        return
    with Runner(job, jobs or usable_cores()) as runner:
        index_all(runner, Bars(0, shown=False))
        for line in runner.lines(job.inputs, Counter()):
            yield json.loads(line.data)


def run_batch(
    job: Job,
    output: Location,
    *,
    file_format: str = "jsonl",
    jobs: int | None = None,
    scheduler: str | None = None,
    shard: tuple[int, int] = (0, 1),
    retry_errors: bool = False,
    show_progress: bool = False,
) -> Summary:
    """Begin, resume or extend the run in a folder. The summary is of all the job's inputs that are in the shard."""
    if not job.inputs:
        raise InputError("the input holds no archive and no page")
    task = Task(Folder(output), job.settings(file_format), retry_errors)
    parts = _plan(job, task, shard)
    summaries = {part: task.finished(part) for part in parts}
    unfinished = [part for part in parts if summaries[part] is None]
    total = sum(filter(None, summaries.values()), Summary())
    finished = [part for part in parts if summaries[part] is not None]
    for part in finished:
        check_seals(task.folder, job, part, task.files(part).scratch, adds=False)
    _clear_scratch(task, finished)
    if not unfinished:
        return total
    with Bars(len(unfinished), show_progress) as bars:
        if scheduler is None:
            return sum(run_here(job, task, unfinished, bars, jobs or usable_cores()), total)
        from vips.batch.cluster import run_on_cluster

        return sum(run_on_cluster(job, task, unfinished, bars, scheduler), total)


def read_batch(output: Location) -> Iterator[Record]:
    """The records in an output folder of either format, part by part. Of an unfinished run, those made so far."""
    folder = Folder(output)
    run = Manifest.read(folder)
    for part in run.parts:
        yield from map(json.loads, PartFiles(folder, part, run.settings).lines())


def _plan(job: Job, task: Task, shard: tuple[int, int]) -> list[Part]:
    """Enter all of the job's inputs in the manifest, and give the parts that hold the shard's."""
    names = task.folder.names()
    if manifest.NAME in names:
        before = Manifest.read(task.folder)
    elif any(name.rpartition(".")[2] in FORMATS for name in names):
        raise RefusedError(f"{task.folder.location} holds results without a {manifest.NAME}; choose another folder")
    else:
        before = Manifest(task.settings, [], {})
    now = before.extended(task.settings, job.inputs, job.resources or [])
    given = {file.location for file in job.inputs}
    number, shards = shard
    parts = [part for part in now.parts if any(file.location in given for file in part.inputs)]
    parts = parts[number % shards :: shards]
    if now != before and parts:
        now.write(task.folder, task.files(parts[0]).scratch)
    return parts


def _clear_scratch(task: Task, finished: Sequence[Part]) -> None:
    """Of a run that was killed between finishing a part and clearing up."""
    left = {name for name in task.folder.names() if name.startswith(SCRATCH_PREFIX)}
    for part in finished:
        if (scratch := task.files(part).scratch) in left:
            task.folder.remove(scratch)
