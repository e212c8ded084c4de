"""What the records of a run add up to."""

import os
from collections import Counter, defaultdict
from typing import Final

from vips.batch.manifest import Manifest
from vips.batch.output import PartFiles
from vips.batch.records import Record
from vips.batch.run import read_batch
from vips.batch.storage import Folder
from vips.batch.summary import Summary

EXAMPLES_PER_CAUSE: Final = 5
SUBJECTS_KEPT: Final = 100_000
"""Past twice this many the rarest are forgotten, so that memory is bounded; the commonest lose next to nothing."""
RESOURCE_KINDS: Final = ("missing-stylesheet", "missing-image", "missing-font", "missing-frame")


class Survey:
    def __init__(self, output: str | os.PathLike[str]) -> None:
        folder = Folder(output)
        self.manifest = Manifest.read(folder)
        summaries = [PartFiles(folder, part, self.manifest.settings).summary() for part in self.manifest.parts]
        self.unfinished_parts = summaries.count(None)
        self.summary = Summary(skipped=sum(filter(None, summaries), Summary()).skipped)
        self.examples: defaultdict[str, list[Record]] = defaultdict(list)
        """The first errors of each cause."""
        self.leaves: Counter[int] = Counter()
        """Pages by their number of leaf blocks. The other counters count pages too."""
        self.diagnostics: Counter[str] = Counter()
        self.missing: Counter[tuple[str, str]] = Counter()
        self.unsupported: Counter[tuple[str, str]] = Counter()
        """Both by kind and subject."""
        for record in read_batch(output):
            self._count(record)

    def leaves_at(self, share: float) -> int:
        """The number of leaves that this share of the pages does not exceed."""
        below = 0
        for leaves, pages in sorted(self.leaves.items()):
            below += pages
            if below >= share * self.summary.done:
                return leaves
        return 0

    def _count(self, record: Record) -> None:
        self.summary.count(record)
        if record["error"]:
            if len(examples := self.examples[record["error"]["cause"]]) < EXAMPLES_PER_CAUSE:
                examples.append(record)
            return
        self.leaves[sum(block["leaf"] for block in record["blocks"])] += 1
        notes = list(dict.fromkeys((note["kind"], note["subject"]) for note in record["diagnostics"]))
        self.diagnostics.update(sorted({kind for kind, _ in notes}))
        self.missing = _with(self.missing, [note for note in notes if note[0] in RESOURCE_KINDS])
        self.unsupported = _with(self.unsupported, [note for note in notes if note[0] == "unsupported-css"])


def _with(counts: Counter[tuple[str, str]], notes: list[tuple[str, str]]) -> Counter[tuple[str, str]]:
    counts.update(notes)
    return Counter(dict(counts.most_common(SUBJECTS_KEPT))) if len(counts) > 2 * SUBJECTS_KEPT else counts
