"""Scoring the segmentations of one file against those of another."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from layoutlite import Rect
from vips.evaluation.bcubed import Groups, Score, bcubed
from vips.evaluation.cells import Cells, Holders
from vips.evaluation.files import Shape, WebisFile

if TYPE_CHECKING:
    from layoutlite import Page


class Evaluation(NamedTuple):
    segmentation: str
    truth: str
    """With `segmentation`, the names that the two have in their files."""
    atoms: str
    """`pixels`, `nodes` or `characters`."""
    precision: float
    recall: float
    f1: float


def evaluate(ours: WebisFile, truth: WebisFile, page: "Page | None" = None) -> list[Evaluation]:
    """Each segmentation of ours against each of the truth: over pixels, and with a page its nodes and characters."""
    width, height = max(ours.width, truth.width), max(ours.height, truth.height)
    canvas: Shape = [[[(0, 0), (width, 0), (width, height), (0, height), (0, 0)]]]
    nodes = None if page is None else _visible_nodes(page)
    return [
        Evaluation(our_name, their_name, atoms, *score)
        for our_name, our_shapes in ours.segmentations.items()
        for their_name, their_shapes in truth.segmentations.items()
        for atoms, score in _scores(our_shapes, their_shapes, canvas, nodes).items()
    ]


def _visible_nodes(page: "Page") -> list[tuple[Rect, int]]:
    """Each with its characters, without white space. An element has none of its own."""
    found = []
    for node in page.revealed().nodes():
        characters = len("".join(node.text.split())) if node.tag == "#text" else 0
        if (characters or node.tag != "#text") and (rect := node.visible_rect) is not None:
            found.append((rect, characters))
    return found


def _scores(
    ours: list[Shape], theirs: list[Shape], canvas: Shape, nodes: list[tuple[Rect, int]] | None
) -> dict[str, Score]:
    cells = Cells([*ours, *theirs, canvas])
    on_canvas = len(ours) + len(theirs)

    def score(weights: Iterable[tuple[Holders, float]]) -> Score:
        atoms: dict[tuple[Groups, Groups], float] = defaultdict(float)
        for holders, weight in weights:
            our_groups = frozenset(index for index in holders if index < len(ours))
            atoms[our_groups, holders - our_groups - {on_canvas}] += weight
        return bcubed(atoms)

    scores = {"pixels": score((holders, area) for holders, area in cells.areas().items() if on_canvas in holders)}
    if nodes is not None:
        held = [(cells.holders_of(rect), characters) for rect, characters in nodes]
        scores |= {"nodes": score((holders, 1) for holders, _ in held), "characters": score(held)}
    return scores
