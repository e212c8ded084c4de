"""Running the tasks on Dask. Its workers read the inputs and write the results; only counts come back."""

import multiprocessing
import time
from collections.abc import Iterator, Sequence
from typing import Any, Final, cast

from layoutlite import LayoutliteError, MissingExtraError
from layoutlite.archives import Input
from vips.batch.job import Job
from vips.batch.manifest import Part, RefusedError, setting_differences
from vips.batch.progress import Bars
from vips.batch.runner import Runner
from vips.batch.summary import Summary
from vips.batch.task import Task

try:
    import distributed
except ModuleNotFoundError as error:
    raise MissingExtraError.of("a cluster", "cluster") from error

PROGRESS_SECONDS: Final = 2.0


class _Station(distributed.WorkerPlugin):
    """Gives each Dask worker, also one that joins later, a supervised process for each of its threads."""

    def __init__(self, job: Job, task: Task) -> None:
        self.job = job
        self.task = task

    def setup(self, worker: Any) -> None:
        multiprocessing.current_process().daemon = False  # as Dask's nanny starts it, it may have no children
        self.runner = Runner(self.job, worker.state.nthreads)

    def teardown(self, worker: Any) -> None:
        self.runner.close()


def run_on_cluster(job: Job, task: Task, parts: Sequence[Part], bars: Bars, address: str) -> list[Summary]:
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LayoutliteError(f"scheduler {address}: {error}") from error
    # A run that is resumed after its client was killed takes the same name, and so ends what that one left.
    name = f"vipseg {task.folder.path} {parts[-1].name}"
    with client:
        client.register_plugin(_Station(job, task), name=name)
        client.subscribe_topic(name, lambda event: bars.update(*event[1]))
        try:
            files = job.to_index()
            bars.indexing(_results(client, _index, files, name), len(files))
            if files:
                list(_results(client, _join_indexes, [None], name))
            return list(_results(client, _finish, parts, name))
        except distributed.KilledWorker as error:
            raise LayoutliteError("one task has cost several Dask workers their lives; see their logs") from error
        finally:
            if client.status == "running":
                client.unregister_worker_plugin(name)


def _results(client: Any, function: Any, items: Sequence[object], name: str) -> Iterator[Any]:
    futures = client.map(function, items, name=name, pure=False)
    return (future.result() for future in distributed.as_completed(futures, loop=client.loop))


def _station(name: str) -> _Station:
    return cast(_Station, distributed.get_worker().plugins[name])


def _index(file: Input, name: str) -> None:
    _station(name).runner.index(file).result()


def _join_indexes(_: None, name: str) -> None:
    _station(name).runner.collection()


def _finish(part: Part, name: str) -> Summary:
    worker, station = distributed.get_worker(), _station(name)
    installed = station.job.settings(station.task.settings["format"])
    if differences := list(setting_differences(station.task.settings, installed)):
        raise RefusedError(f"the worker {worker.address} differs from the run: {'; '.join(differences)}")
    told_at = 0.0

    def progress(part: str, done: int, expected: int) -> None:
        nonlocal told_at
        if done == expected or time.monotonic() - told_at >= PROGRESS_SECONDS:
            told_at = time.monotonic()
            worker.log_event(name, [part, done, expected])

    return station.task.run(part, station.runner, progress)
