"""Upper bounds on the extent and the detail of shapes."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Final, NamedTuple

from layoutlite.geometry import Rect
from layoutlite.paint.svg.syntax import GAP, NUMBER, number, numbers
from layoutlite.paint.svg.tree import Tree

Point = tuple[float, float]

SHAPES: Final = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")

_COMMAND: Final = re.compile(r"([MLHVCSQTAZ])([^MLHVCSQTAZ]*)", re.IGNORECASE | re.ASCII)
_ARC: Final = re.compile(GAP + GAP.join([f"({NUMBER})"] * 3 + ["([01])"] * 2 + [f"({NUMBER})"] * 2))
"""Its flags need nothing between them."""
_ARITIES: Final = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2}
_CURVES_PER_ARC: Final = 4


class Outline(NamedTuple):
    box: Rect
    length: float
    segments: int
    curves: int
    """Those of the segments that are not straight."""


def path_outline(node: Tree) -> Outline:
    """Of a `path`, `polyline` or `polygon`. A curve lies within its control points, and is shorter than they are."""
    data = node.get("d", "") if node.tag == "path" else f"M{node.get('points', '')}"
    pen = _Pen()
    for letter, text in _COMMAND.findall(data):
        command = letter.upper()
        for index, arguments in enumerate(_argument_groups(command, text)):
            pen.draw("L" if command == "M" and index else command, arguments, is_relative=letter.islower())
    pen.draw("Z", [], is_relative=False)
    xs, ys = zip(*pen.points or [(0.0, 0.0)], strict=True)
    return Outline(Rect.from_edges(min(xs), min(ys), max(xs), max(ys)), pen.length, pen.segments, pen.curves)


def basic_outline(node: Tree, across: Callable[[str], float], down: Callable[[str], float]) -> Outline:
    """Of the other shapes. The functions give the attribute of a name, as a length along their axis."""
    if node.tag == "rect":
        box = Rect(across("x"), down("y"), abs(across("width")), abs(down("height")))
    elif node.tag == "line":
        box = Rect.around([Rect(across(f"x{end}"), down(f"y{end}"), 0.0, 0.0) for end in "12"])
    else:
        x, y = across("rx") or down("ry"), down("ry") or across("rx")
        x, y = [max(across("r"), down("r"), abs(radius)) for radius in (x, y)]
        box = Rect(across("cx") - x, down("cy") - y, 2 * x, 2 * y)
    is_round = bool(node.attrib.keys() & {"r", "rx", "ry"})
    return Outline(box, 2 * (box.width + box.height), 8, _CURVES_PER_ARC * is_round)


def _argument_groups(command: str, text: str) -> Iterator[list[float]]:
    if command == "Z":
        yield []
    elif command == "A":
        position = 0
        while arc := _ARC.match(text, position):
            yield [number(digits) for digits in arc.groups()]
            position = arc.end()
    else:
        found, arity = numbers(text), _ARITIES[command]
        yield from (found[end - arity : end] for end in range(arity, len(found) + 1, arity))


class _Pen:
    def __init__(self) -> None:
        self.points: list[Point] = []
        self.length = 0.0
        self.segments = self.curves = 0
        self._start = self._here = self._control = (0.0, 0.0)

    def draw(self, command: str, arguments: list[float], *, is_relative: bool) -> None:
        points = self._controls(command, arguments, self._here if is_relative else (0.0, 0.0))
        self.points += points
        self.segments += 1
        if command == "M":
            self.length += math.dist(self._here, self._start)  # a fill closes each subpath
            self._start = points[-1]
        else:
            self.length += math.fsum(math.dist(*ends) for ends in pairwise([self._here, *points]))
        if command == "A":
            self._add_arc(abs(arguments[0]), abs(arguments[1]), math.dist(self._here, points[-1]), bool(arguments[3]))
        self.curves += len(points) > 1
        self._control, self._here = points[-2:][0], points[-1]

    def _controls(self, command: str, arguments: list[float], origin: Point) -> list[Point]:
        """The control points of a segment, and its end."""
        x, y = self._here
        if command == "Z":
            return [self._start]
        if command in "HV":
            return [(origin[0] + arguments[0], y) if command == "H" else (x, origin[1] + arguments[0])]
        pairs = arguments[-2:] if command == "A" else arguments
        points = [(origin[0] + pairs[index], origin[1] + pairs[index + 1]) for index in range(0, len(pairs), 2)]
        return [(2 * x - self._control[0], 2 * y - self._control[1]), *points] if command in "ST" else points

    def _add_arc(self, across: float, down: float, chord: float, is_large: bool) -> None:
        """Radii that are too small for the chord grow until they span it (SVG 1.1 §F.6.6)."""
        shorter, longer = sorted((across, down))
        reach = max(chord * longer / shorter, 2 * longer * is_large) if shorter else 0.0
        x, y = self._here
        self.points += [(x - reach, y - reach), (x + reach, y + reach)]
        self.length += math.pi * reach
        self.segments += _CURVES_PER_ARC
        self.curves += _CURVES_PER_ARC
