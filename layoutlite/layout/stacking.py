"""The order in which areas are painted (CSS 2.1 appendix E)."""

from typing import Final, NamedTuple

from layoutlite.boxes.tree import FlexContainer, GridContainer, InlineBox, Replaced
from layoutlite.layout.areas import Area
from layoutlite.layout.fragments import BoxFragment

BLOCKS: Final = 0
FLOATS: Final = 1
INLINES: Final = 2


class Layer(NamedTuple):
    """A stacking context: what lies in it is painted together, and fades together."""

    area: Area
    painted: "list[Area | Layer]"
    """From the bottom up, starting with the area itself."""


def stack(root: Area) -> Layer:
    raised: list[tuple[int, list[Area | Layer]]] = []
    in_flow = _in_flow_order(root, raised)
    raised.sort(key=lambda entry: entry[0])
    below = [painted for z_index, group in raised if z_index < 0 for painted in group]
    above = [painted for z_index, group in raised if z_index >= 0 for painted in group]
    return Layer(root, [root, *below, *in_flow[1:], *above])


def bottom_up(layer: Layer) -> list[Area]:
    areas: list[Area] = []
    for painted in layer.painted:
        areas += bottom_up(painted) if isinstance(painted, Layer) else [painted]
    return areas


def _in_flow_order(area: Area, raised: list[tuple[int, list[Area | Layer]]]) -> list[Area | Layer]:
    """An area and its content as one unit, less what is positioned, which is left in `raised`."""
    phases: list[list[Area | Layer]] = [[area], [], []]
    _sort_children(area, phases, raised)
    return phases[BLOCKS] + phases[FLOATS] + phases[INLINES]


def _sort_children(
    parent: Area, phases: list[list[Area | Layer]], raised: list[tuple[int, list[Area | Layer]]]
) -> None:
    holds_items = isinstance(parent.fragment, BoxFragment) and isinstance(
        parent.fragment.box, (FlexContainer, GridContainer)
    )
    for area in parent.children:
        if not isinstance(area.fragment, BoxFragment):
            phases[INLINES].append(area)
            continue
        box, style = area.fragment.box, area.fragment.box.style
        z_index = style.z_index if holds_items or style.position != "static" else None
        isolated = style.opacity < 1 or style.contains_fixed or style.clip_path is not None or bool(style.mask_image)
        if z_index is not None or isolated or style.position in ("fixed", "sticky"):
            raised.append((z_index or 0, [stack(area)]))
        elif style.position != "static":
            group: list[Area | Layer] = []
            raised.append((0, group))
            group += _in_flow_order(area, raised)
        elif style.float_side != "none" and not holds_items:
            phases[FLOATS] += _in_flow_order(area, raised)
        elif holds_items or isinstance(box, Replaced) or ("inline" in style.display and not isinstance(box, InlineBox)):
            phases[INLINES] += _in_flow_order(area, raised)
        else:
            phases[INLINES if isinstance(box, InlineBox) else BLOCKS].append(area)
            _sort_children(area, phases, raised)
