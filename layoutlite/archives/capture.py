"""One page of an archive or a folder."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Unpack

from layoutlite.archives.entries import Entry
from layoutlite.errors import InputError
from layoutlite.limits import Limits

if TYPE_CHECKING:
    from layoutlite.page import Options, Page
    from layoutlite.resources import Resource, Source

Opener = Callable[[Entry, Limits], tuple["Resource", "Source"]]


class Capture:
    """A page as it was at one date. Nothing of it is read until it is rendered."""

    def __init__(self, entry: Entry, opener: Opener, limits: Limits) -> None:
        self.entry = entry
        self.url = entry.url
        self.date = entry.date
        """In UTC; None if the file does not say."""
        self._open = opener
        self._limits = limits

    def __repr__(self) -> str:
        return f"<Capture {self.url}" + (f" {self.date:%Y-%m-%d %H:%M:%S}>" if self.date else ">")

    def read(self) -> bytes:
        """The page as it was served, with its transfer and content codings undone."""
        return self._open(self.entry, self._limits)[0].data

    def render(self, **options: "Unpack[Options]") -> "Page":
        """Lay the page out with the resources of its collection. The options are those of `layoutlite.render`."""
        from layoutlite.page import render_document

        options["limits"] = limits = options.get("limits") or self._limits
        document, source = self._open(self.entry, limits)
        try:
            page = render_document(document.data, document.url, document.content_type, source, **options)
        except InputError as error:
            raise InputError(f"{self.url or self.entry.source}: {error}") from None
        page.url = self.url or None
        return page
