"""Styles by property name, with the used sizes that getComputedStyle reports (cssom §9)."""

from collections.abc import Iterator, Mapping
from typing import Final

from layoutlite.boxes.tree import BlockContainer, InlineBox
from layoutlite.css.serialize import property_names, serialize
from layoutlite.css.style import Style
from layoutlite.css.values import AUTO
from layoutlite.layout.areas import Area
from layoutlite.layout.fragments import BoxFragment
from layoutlite.rendering import Rendering

SIDES: Final = ("top", "right", "bottom", "left")
USED_VALUES: Final = frozenset(
    ["width", "height", *[f"margin-{side}" for side in SIDES], *[f"padding-{side}" for side in SIDES]]
)


class ResolvedStyle(Mapping[str, str]):
    def __init__(self, style: Style, written: dict[str, str], area: Area | None, rendering: Rendering) -> None:
        self._written = written
        """The values written so far, which all nodes of this style share."""
        self._style = style
        self._area = area
        self._rendering = rendering
        """Without it the area would be unlinked from its container."""

    def __getitem__(self, name: str) -> str:
        if name in USED_VALUES and self._area is not None:
            used = _used_value(self._area, name)
            if used is not None:
                return f"{used + 0.0:.6g}px"
        value = self._written.get(name)
        if value is None:
            value = self._written[name] = serialize(self._style, name)
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(property_names())

    def __len__(self) -> int:
        return len(property_names())


def _used_value(area: Area, name: str) -> float | None:
    fragment = area.fragment
    if not isinstance(fragment, BoxFragment) or isinstance(fragment.box, InlineBox):
        return None
    if name == "width" or name == "height":
        box = area.border_box() if fragment.box.style.box_sizing == "border-box" else area.content_box()
        return box.width if name == "width" else box.height
    kind, _, side = name.partition("-")
    if kind == "margin" and side in ("left", "right") and (margin := _auto_margin(area, fragment, side)) is not None:
        return margin
    edges = fragment.edges.margin if kind == "margin" else fragment.edges.padding
    return (edges.top, edges.right, edges.bottom, edges.left)[SIDES.index(side)]


def _auto_margin(area: Area, fragment: BoxFragment, side: str) -> float | None:
    """In block flow an automatic margin is what the box leaves of its container's width."""
    style, container = fragment.box.style, area.container
    if (style.margin_left if side == "left" else style.margin_right) is not AUTO:
        return None
    if container is None or style.float_side != "none" or style.is_out_of_flow():
        return None
    if not (isinstance(container.fragment, BoxFragment) and isinstance(container.fragment.box, BlockContainer)):
        return None
    room, x = container.content_box(), area.x - fragment.shift_x
    return max(x - room.x if side == "left" else room.right - x - fragment.width, 0.0)
