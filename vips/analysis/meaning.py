"""What the blocks of one page are for, and where on it they stand."""

from collections.abc import Sequence
from functools import cached_property

from layoutlite.garbage import collection_paused
from vips.analysis.atoms import Content
from vips.analysis.features import Features, Role, measure
from vips.analysis.regions import Region, Regions
from vips.analysis.roles import role_of
from vips.analysis.weights import Weights, fitted_weights
from vips.segmentation.visual import VisualNode, total

__all__ = ["Meaning", "Region"]


class Meaning:
    """One for a page, which all its blocks ask about their members. It computes nothing until then."""

    def __init__(self, root: VisualNode, weights: Weights | None = None) -> None:
        self._root = root
        self._weights = weights or fitted_weights()

    @cached_property
    def content(self) -> Content:
        with collection_paused():
            return Content(self._root)

    @cached_property
    def _regions(self) -> Regions:
        with collection_paused():
            return Regions(self.content, self._weights)

    def features(self, members: Sequence[VisualNode], dividable: bool) -> Features:
        return measure(self.content.atoms_of(members), total(list(members)).rect, dividable)

    def role(self, members: Sequence[VisualNode]) -> Role:
        return role_of(self.content.atoms_of(members), self._weights["navigation"])

    def region(self, members: Sequence[VisualNode]) -> Region:
        return self._regions.of(self.content.atoms_of(members))
