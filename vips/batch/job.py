"""All that a process needs to know to turn any page of a run into its record."""

import dataclasses
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import layoutlite
from layoutlite import Limits
from layoutlite.archives import Collection, Input, Selection
from layoutlite.provenance import versions
from vips.batch.analyses import ANALYSES
from vips.batch.defaults import DEFAULT_MEMORY, DEFAULT_TIMEOUT
from vips.batch.records import timestamp
from vips.segmentation.settings import DEFAULT_PDOC, HIGHEST_DOC, LOWEST_DOC

if TYPE_CHECKING:
    from layoutlite import Options


@dataclass
class Job:
    inputs: list[Input]
    resources: list[Input] | None
    """None streams the inputs, with no index."""
    selection: Selection
    options: "Options"
    pdoc: int = DEFAULT_PDOC
    analyses: tuple[str, ...] = ()
    index_dir: str | None = None
    timeout: float = DEFAULT_TIMEOUT
    """In seconds, for one page."""
    memory: int = DEFAULT_MEMORY
    """In MB, for one worker."""
    folder: Path = field(default_factory=Path.cwd)
    """Where relative paths start. A cluster's workers run elsewhere."""

    def __post_init__(self) -> None:
        if unknown := set(self.analyses) - ANALYSES.keys():
            raise ValueError(f"no analysis is called {min(unknown)!r}; there are {', '.join(ANALYSES)}")
        if not LOWEST_DOC <= self.pdoc <= HIGHEST_DOC:
            raise ValueError(f"pdoc must be from {LOWEST_DOC} to {HIGHEST_DOC}, not {self.pdoc}")
        if not (self.timeout > 0 and self.memory > 0):
            raise ValueError("timeout and memory must be above 0")
        self.analyses = tuple(name for name in ANALYSES if name in self.analyses)
        fonts = [font if isinstance(font, bytes) else self.folder / font for font in self.options.get("fonts", ())]
        self.options = self.options | {"fonts": fonts}

    @property
    def limits(self) -> Limits:
        return self.options.get("limits") or Limits()

    @property
    def indexes(self) -> Path | None:
        return None if self.index_dir is None else self.folder / self.index_dir

    def settings(self, file_format: str) -> dict[str, Any]:
        """What the results depend on, with the versions installed here. Raises for options that no page would pass."""
        rendering: Any = layoutlite.render("", **self.options).summary()["rendering"]
        if file_format == "parquet":
            from vips.batch import parquet

            rendering["versions"]["pyarrow"] = parquet.VERSION
        rendering["versions"] |= versions(name for key in self.analyses for name in ANALYSES[key].libraries)
        statuses = self.selection.statuses
        return {
            "format": file_format,
            **rendering,
            "strict": self.options.get("strict", False),
            "limits": dataclasses.asdict(self.limits),
            "pdoc": self.pdoc,
            "with": list(self.analyses),
            "match": self.selection.url or None,
            "since": timestamp(self.selection.since),
            "until": timestamp(self.selection.until),
            "status": None if statuses is None else [status for status in range(1000) if status in statuses],
            "resources": None if self.resources is None else [file.location for file in self.resources],
        }

    def collection(self) -> Collection:
        inputs = [self.anchored(file) for file in self.inputs]
        resources = None if self.resources is None else [self.anchored(file) for file in self.resources]
        return Collection(inputs, resources, index_dir=self.indexes, limits=self.limits)

    def to_index(self) -> list[Input]:
        files = [] if self.resources is None else [*self.inputs, *self.resources]
        return [self.anchored(file) for file in dict.fromkeys(files) if file.kind != "page"]

    def anchored(self, file: Input) -> Input:
        """The file as any process finds it, whatever its working directory."""
        if is_url(file.location):
            return file
        root = None if file.root is None else str(self.folder / file.root)
        return file._replace(location=str(self.folder / file.location), root=root)


def is_url(location: str) -> bool:
    return "://" in location
