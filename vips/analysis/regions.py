"""The region of each atom of a page, and from those, of a block."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal

from vips.analysis.atoms import Atom, Content
from vips.analysis.bands import Band, Edge
from vips.analysis.columns import side_columns
from vips.analysis.ranking import Ranking
from vips.analysis.weights import Weights
from vips.segmentation.visual import VisualNode

Region = Literal["header", "footer", "left", "right", "main"]


class Regions:
    def __init__(self, content: Content, weights: Weights) -> None:
        self._outside_main: dict[VisualNode, Region] = {}
        self._count = len(content.atoms)
        columns = dict(side_columns(content))
        for edge, band in bands_of(content, columns).items():
            self._mark(band.atoms(weights[edge]), edge)
        for column, side in columns.items():
            # A column may reach up beside the header. One that lies within a band is the band's own.
            atoms = content.atoms_of([column])
            if self.of(atoms) == "main":
                self._mark(atoms, side)

    def of(self, atoms: Sequence[Atom]) -> Region:
        """The region that has over half of them. The whole page is `main`, as is a column with what is beside it."""
        counts = Counter([self._outside_main.get(atom.node, "main") for atom in atoms])
        if not counts or len(atoms) >= self._count:
            return "main"
        region, count = counts.most_common(1)[0]
        is_more_than_column = region in ("left", "right") and counts["main"] > 0
        return region if 2 * count > len(atoms) and not is_more_than_column else "main"

    def _mark(self, atoms: list[Atom], region: Region) -> None:
        self._outside_main.update(dict.fromkeys([atom.node for atom in atoms], region))


def bands_of(content: Content, columns: Collection[VisualNode]) -> dict[Edge, Band]:
    """Where side columns run the whole height of a page, its header and footer are those of what lies between them."""
    between = [part for part in content.root.core.children if part not in columns]
    from_top = Ranking.from_top(Content(between[0]) if len(between) == 1 else content)
    return {"footer": Band(from_top.upside_down(), "footer"), "header": Band(from_top, "header")}
