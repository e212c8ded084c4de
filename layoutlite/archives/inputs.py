"""The files of a run."""

import os
from collections.abc import Iterable
from typing import Literal, NamedTuple

Kind = Literal["warc", "wacz", "mhtml", "har", "webarchive", "page"]
Location = str | os.PathLike[str]


class Input(NamedTuple):
    location: str
    """A path or an fsspec URL: as it was given, or joined to the folder that was."""
    kind: Kind
    """An ARC is a "warc". A "page" is one saved HTML file, and has no index."""
    root: str | None = None
    """The folder that it was found in, outside which nothing is read for it."""

    def fingerprint(self) -> str:
        """Its size and a hash of its two ends: cheap, and the same for a copy of the file."""
        raise NotImplementedError


def find_inputs(locations: Location | Iterable[Location]) -> list[Input]:
    """The archives and pages that paths or URLs lead to: in the order given, a folder's by name, each once."""
    raise NotImplementedError
