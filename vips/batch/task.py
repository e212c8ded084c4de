"""The task that finishes one part. It is the same on one machine and on a cluster."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from vips.batch.manifest import Part
from vips.batch.output import PartFiles
from vips.batch.runner import Runner
from vips.batch.seals import check_seals
from vips.batch.storage import Folder, locate
from vips.batch.summary import Summary

Progress = Callable[[str, int, int], None]
"""Takes a part's name, how many of its pages are done, and how many it is thought to have."""


@dataclass(frozen=True)
class Task:
    folder: Folder
    settings: dict[str, Any]
    retry_errors: bool

    def files(self, part: Part) -> PartFiles:
        return PartFiles(self.folder, part, self.settings)

    def finished(self, part: Part) -> Summary | None:
        """The summary of a part that needs no more work."""
        summary = self.files(part).summary()
        return None if summary and summary.failed and self.retry_errors else summary

    def run(self, part: Part, runner: Runner, progress: Progress) -> Summary:
        files, summary = self.files(part), Summary()
        expect = _expectation(part, runner)

        def lines(keep: Callable[[int, bytes], None]) -> Iterator[bytes]:
            for index, line in enumerate(runner.lines(part.inputs, summary.skipped, files.lines(), self.retry_errors)):
                if line.is_new:
                    keep(index, line.data)
                progress(part.name, index + 1, expect(index + 1, line.offset))
                yield line.data

        try:
            check_seals(self.folder, runner.job, part, files.scratch, adds=True)
            with files.checkpoints() as keep:
                files.write(lines(keep), summary)
        except FileNotFoundError:
            if (by_another := files.summary()) is None:  # who has cleared the scratch folder
                raise
            self.folder.remove(files.scratch)
            return by_another
        return summary


def _expectation(part: Part, runner: Runner) -> Callable[[int, int], int]:
    """The pages of a part, given those done and the last one's offset: counted, or for a stream, extrapolated."""
    first = runner.job.anchored(part.inputs[0])
    if runner.job.resources is not None or first.kind != "warc":
        count = runner.count(part.inputs) if len(part.inputs) == 1 else len(part.inputs)
        return lambda _done, _offset: count
    files, path = locate(first.location)
    size: int = files.size(path) or 0
    return lambda done, offset: max(done, (done - 1) * size // max(offset, 1))
