"""The index of one archive."""

from layoutlite.archives.inputs import Input, Location
from layoutlite.limits import Limits


def build_index(file: Input, index_dir: Location | None = None, limits: Limits | None = None) -> None:
    """Make sure that a file has a current index. Several processes may do so at once."""
    raise NotImplementedError
