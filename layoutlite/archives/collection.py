"""The files of a run, as one store of pages and resources."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from layoutlite.archives.capture import Capture
from layoutlite.archives.entries import Entry, Selection
from layoutlite.archives.inputs import Input, Location
from layoutlite.limits import Limits


class Collection:
    """Pages come from `inputs`; what they refer to comes from those and from `resources`.

    With `resources=None` the inputs are streamed: no index is made and nothing is looked up in an archive.
    Making one opens no file, and it pickles as its arguments.
    """

    def __init__(
        self,
        inputs: Sequence[Input],
        resources: Sequence[Input] | None = (),
        *,
        index_dir: Location | None = None,
        limits: Limits | None = None,
    ) -> None:
        raise NotImplementedError

    def prepare(self) -> None:
        """Build the indexes that are missing, and the one that joins them. Otherwise the first look-up does."""
        raise NotImplementedError

    def entries(
        self, file: Input, selection: Selection | None = None, skipped: Counter[str] | None = None
    ) -> Iterator[Entry]:
        """The pages and problems of one input, in its order. What is left out is counted in `skipped`, by cause."""
        raise NotImplementedError

    def capture(self, entry: Entry) -> Capture:
        """The page of an entry, which another process may have listed. Raises InputError for a problem."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError


def open_archive(locations: Location | Iterable[Location]) -> Iterable[Capture]:
    """The captures of archives, folders or pages."""
    raise NotImplementedError
