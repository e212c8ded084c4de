"""The one door to the outside: URL in, bytes out."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from layoutlite.diagnostics import Diagnostics
from layoutlite.limits import Limits

ResourceKind = Literal["stylesheet", "image", "font", "frame"]


class Resource(NamedTuple):
    data: bytes
    url: str
    """Where it was found, after any redirect."""
    content_type: str = ""
    """The HTTP header with its charset, where there was one."""


Source = Callable[[str], Resource | None]


def resolve_url(base: str, reference: str) -> str:
    """The absolute URL of a reference, as a browser reads it; "" if it is none."""
    raise NotImplementedError


class Loader:
    """Fetches the resources of one page, each once."""

    def __init__(self, source: Source, diagnostics: Diagnostics, limits: Limits) -> None:
        self.diagnostics = diagnostics
        self.limits = limits
        self._source = source

    def fetch(self, url: str, kind: ResourceKind) -> Resource | None:
        """The resource at an absolute or `data:` URL. A missing one becomes a diagnostic."""
        raise NotImplementedError
