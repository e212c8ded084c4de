"""The files of a run's parts. Each appears whole or not at all, and has the same bytes whoever writes it, so nothing
is locked: a run may be killed at any moment, and a task may be run twice."""

import contextlib
import json
import time
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, Final

from vips.batch.manifest import Part
from vips.batch.records import Record, encode
from vips.batch.storage import Folder
from vips.batch.summary import Summary

SCRATCH_PREFIX: Final = ".partial-"
LOCAL_CHECKPOINT_SECONDS: Final = 1.0
REMOTE_CHECKPOINT_SECONDS: Final = 30.0


class PartFiles:
    """The results of a part, its summary, which is written last, and until then its checkpoints."""

    def __init__(self, folder: Folder, part: Part, settings: dict[str, Any]) -> None:
        self._folder = folder
        self._settings = settings
        self._table = f"{part.name}.parquet" if settings["format"] == "parquet" else None
        self._lines = f"pages/{part.name}.jsonl" if self._table else f"{part.name}.jsonl"
        self._summary = f"summaries/{part.name}.json"
        self.scratch = SCRATCH_PREFIX + part.name

    def summary(self) -> Summary | None:
        """None until the part is finished."""
        if self._folder.has(self._summary) and self._has_results():
            return Summary.from_dict(self._folder.read_json(self._summary))
        return None

    def lines(self) -> Iterator[bytes]:
        """The records made so far, from the first on."""
        if not self._has_results():
            return self._checkpointed_lines()
        return self._lines_with_blocks(self._table) if self._table else self._folder.lines(self._lines)

    def write(self, lines: Iterable[bytes], summary: Summary) -> None:
        """Write the results, which may be made from the present ones, and count them in `summary`."""

        def records(file: IO[bytes]) -> Iterator[Record]:
            for line in lines:
                summary.count(record := json.loads(line))
                file.write(encode(record | {"blocks": None}) if self._table else line)
                yield record
            self._folder.remove(self._summary)

        with self._folder.create(self._lines, self.scratch) as file:
            self._write_table(records(file))
        self._folder.write_json(self._summary, summary.as_dict(), self.scratch)
        self._folder.remove(self.scratch)

    @contextlib.contextmanager
    def checkpoints(self) -> Iterator[Callable[[int, bytes], None]]:
        """A function that takes consecutive lines with their indexes, and saves them every so often, or at an error."""
        interval = LOCAL_CHECKPOINT_SECONDS if self._folder.is_local else REMOTE_CHECKPOINT_SECONDS
        unsaved: dict[int, bytes] = {}
        saved_at = time.monotonic()

        def save() -> None:
            if unsaved:
                with self._folder.create(f"{self.scratch}/{min(unsaved):012}.lines", self.scratch) as file:
                    file.write(b"".join(unsaved.values()))
                unsaved.clear()

        def keep(index: int, line: bytes) -> None:
            nonlocal saved_at
            unsaved[index] = line
            if time.monotonic() - saved_at >= interval:
                save()
                saved_at = time.monotonic()

        try:
            yield keep
        except BaseException:
            with contextlib.suppress(OSError):
                save()
            raise

    def _has_results(self) -> bool:
        return all(self._folder.has(name) for name in (self._lines, self._table) if name)

    def _write_table(self, records: Iterator[Record]) -> None:
        if self._table is None:
            for _ in records:
                pass
            return
        from vips.batch.parquet import write_blocks

        with self._folder.create(self._table, self.scratch) as file:
            write_blocks(file, records, self._settings)

    def _lines_with_blocks(self, table: str) -> Iterator[bytes]:
        from vips.batch.parquet import with_blocks

        with self._folder.open(table) as file:
            yield from map(encode, with_blocks(map(json.loads, self._folder.lines(self._lines)), file))

    def _checkpointed_lines(self) -> Iterator[bytes]:
        """A checkpoint is named after its first index. Those of a task that ran twice overlap."""
        wanted = 0
        for name in self._folder.names(self.scratch):
            first, _, suffix = name.partition(".")
            if suffix == "lines":
                for index, line in enumerate(self._folder.lines(f"{self.scratch}/{name}"), int(first)):
                    if index == wanted:
                        wanted += 1
                        yield line
