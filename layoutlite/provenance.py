"""What a result file says of how it was made."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Final

from layoutlite.version import VERSION

LIBRARIES: Final = (
    "ada-url",
    "cssselect2",
    "frostwork",
    "html5lib",
    "Pillow",
    "regex",
    "tinycss2",
    "uharfbuzz",
    "w3lib",
)
"""Those whose version can change a result."""


def provenance(viewport: tuple[int, int], parser: str, fonts: Sequence[bytes]) -> dict[str, object]:
    """The versions and settings on which a rendering depends. Added fonts are named by their SHA-256."""
    return {
        "versions": versions((*LIBRARIES, "selectolax") if parser == "native" else LIBRARIES),
        "viewport": list(viewport),
        "parser": parser,
        "fonts": [hashlib.sha256(font).hexdigest() for font in fonts],
    }


def versions(libraries: Iterable[str] = ()) -> dict[str, str]:
    """Our own, and those of some installed libraries."""
    return {"layoutlite": VERSION} | {name: _version(name) for name in libraries}


@cache
def _version(library: str) -> str:
    from importlib.metadata import version

    return version(library)
