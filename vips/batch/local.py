"""Running the tasks on this machine."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from vips.batch.job import Job
from vips.batch.manifest import Part
from vips.batch.progress import Bars
from vips.batch.runner import Runner
from vips.batch.summary import Summary
from vips.batch.task import Task


def run_here(job: Job, task: Task, parts: Sequence[Part], bars: Bars, jobs: int) -> list[Summary]:
    """Several parts are open at once and share the workers, so that neither one large file nor many small idle any."""
    threads = ThreadPoolExecutor(jobs + 1)
    try:
        with Runner(job, jobs) as runner:
            index_all(runner, bars)
            futures = [threads.submit(task.run, part, runner, bars.update) for part in parts]
            return [future.result() for future in as_completed(futures)]
    finally:
        threads.shutdown(cancel_futures=True)


def index_all(runner: Runner, bars: Bars) -> None:
    futures = [runner.index(file) for file in runner.job.to_index()]
    bars.indexing((future.result() for future in futures), len(futures))
