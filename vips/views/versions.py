"""What the result of an analysis says of itself."""

from collections.abc import Iterable, Mapping
from typing import Final

from layoutlite.provenance import versions

FORMAT_VERSION: Final = 1


def heading(name: str, libraries: Iterable[str], settings: Mapping[str, object]) -> dict[str, object]:
    """Its format, the versions of the libraries that the analysis used, and its settings."""
    return {
        "format": name,
        "version": FORMAT_VERSION,
        "versions": versions(libraries),
        "settings": dict(sorted(settings.items())),
    }
