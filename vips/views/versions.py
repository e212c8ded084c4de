"""What the result of an analysis says of itself."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from typing import Final

import layoutlite

FORMAT_VERSION: Final = 1


def heading(name: str, libraries: tuple[str, ...], settings: Mapping[str, object]) -> dict[str, object]:
    """Its format, the versions of the libraries that the analysis used, and its settings."""
    versions = {"layoutlite": layoutlite.__version__} | {library: _version(library) for library in libraries}
    return {"format": name, "version": FORMAT_VERSION, "versions": versions, "settings": dict(sorted(settings.items()))}


_version = cache(version)
