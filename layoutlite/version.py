"""The version of both packages, and how they were built."""

from importlib.util import find_spec
from typing import Final

VERSION: Final = "0.2.0"


def is_compiled() -> bool:
    """Whether the engine was compiled when it was installed. That changes its speed, and no result."""
    return find_spec("layoutlite.engine__mypyc") is not None
