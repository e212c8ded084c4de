"""The version of both packages."""

from typing import Final

VERSION: Final = "0.1.0"
