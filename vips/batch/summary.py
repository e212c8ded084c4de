"""The counts of a run, or of a part of one."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

from vips.batch.records import Record


@dataclass
class Summary:
    done: int = 0
    lacking_stylesheet: int = 0
    """Of the pages that are done."""
    failed: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    """Both by cause."""

    def __str__(self) -> str:
        return "\n".join(
            [
                f"done     {self.done:>9,}"
                + (f"  ({self.lacking_stylesheet:,} lacked a stylesheet)" if self.done else ""),
                f"failed   {self.failed.total():>9,}{_by_cause(self.failed)}",
                f"skipped  {self.skipped.total():>9,}{_by_cause(self.skipped)}",
            ]
        )

    def __add__(self, other: "Summary") -> "Summary":
        return Summary(
            self.done + other.done,
            self.lacking_stylesheet + other.lacking_stylesheet,
            self.failed + other.failed,
            self.skipped + other.skipped,
        )

    def count(self, record: Record) -> None:
        if record["status"] == "error":
            self.failed[record["error"]["cause"]] += 1
        else:
            self.done += 1
            self.lacking_stylesheet += any(note["kind"] == "missing-stylesheet" for note in record["diagnostics"])

    def as_dict(self) -> dict[str, object]:
        return vars(self) | {"failed": dict(sorted(self.failed.items())), "skipped": dict(sorted(self.skipped.items()))}

    @classmethod
    def from_dict(cls, counts: dict[str, Any]) -> Self:
        return cls(counts["done"], counts["lacking_stylesheet"], Counter(counts["failed"]), Counter(counts["skipped"]))


def _by_cause(counts: Counter[str]) -> str:
    causes = ", ".join(f"{count:,} {cause}" for cause, count in Counter(dict(sorted(counts.items()))).most_common())
    return f"  ({causes})" if causes else ""
