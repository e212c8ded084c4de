"""What the blocks of one page are for, and where on it they stand."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from layoutlite import Rect
from vips.analysis.atoms import Content
from vips.analysis.features import Features, Role, measure
from vips.segmentation.visual import VisualNode

Region = Literal["header", "footer", "left", "right", "main"]


class Meaning:
    """One for a page, which all its blocks ask about their members. It computes nothing until then."""

    def __init__(self, root: VisualNode) -> None:
        self._root = root

    @cached_property
    def _content(self) -> Content:
        return Content(self._root)

    def features(self, members: Sequence[VisualNode], dividable: bool) -> Features:
        return measure(self._content.atoms_of(members), Rect.around([member.rect for member in members]), dividable)

    def role(self, members: Sequence[VisualNode]) -> Role:
        return self.features(members, False).published_role() or "navigation"

    def region(self, members: Sequence[VisualNode]) -> Region:
        rect, page = Rect.around([member.rect for member in members]), self._root.rect
        if rect.bottom <= page.y + min(200.0, page.height / 4):
            return "header"
        return "footer" if rect.y >= page.bottom - min(200.0, page.height / 4) else "main"
