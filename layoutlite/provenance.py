"""What a result file says of how it was made."""

import hashlib
from collections.abc import Sequence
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
        "versions": dict(_versions(parser)),
        "viewport": list(viewport),
        "parser": parser,
        "fonts": [hashlib.sha256(font).hexdigest() for font in fonts],
    }


@cache
def _versions(parser: str) -> dict[str, str]:
    from importlib.metadata import version

    names = (*LIBRARIES, "selectolax") if parser == "native" else LIBRARIES
    return {"layoutlite": VERSION} | {name: version(name) for name in names}
