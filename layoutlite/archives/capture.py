"""One page of an archive."""

from typing import TYPE_CHECKING, Unpack

from layoutlite.archives.entries import Entry

if TYPE_CHECKING:
    from layoutlite.page import Options, Page


class Capture:
    """A page as it was at one date. Nothing of it is read until it is rendered."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.url = entry.url
        self.date = entry.date

    def render(self, **options: "Unpack[Options]") -> "Page":
        """Lay the page out with the resources of its collection. The options are those of `layoutlite.render`."""
        raise NotImplementedError
