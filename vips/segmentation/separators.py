"""Step 2: find the bands across a pool that touch no block, and weigh them."""

from collections.abc import Callable, Sequence
from typing import Final, Literal, NamedTuple

from layoutlite import Rect
from vips.segmentation.settings import Settings
from vips.segmentation.visual import VisualNode, VisualPage

Direction = Literal["horizontal", "vertical"]


class Gap(NamedTuple):
    """A band, with the nearest block on each side."""

    direction: Direction
    rect: Rect
    before: VisualNode
    after: VisualNode
    blocks_before: int


class Separator(NamedTuple):
    direction: Direction
    rect: Rect
    weight: int
    reasons: tuple[tuple[str, int], ...]
    """The cues that gave it its weight, each with its share."""


Cue = Callable[[Gap, VisualPage, Settings], int]


def find_gaps(pool: list[VisualNode], direction: Direction, overlap: float) -> tuple[list[VisualNode], list[Gap]]:
    """The pool in order across this direction, and its bands, by one sweep."""
    axis = 1 if direction == "horizontal" else 0
    ordered = sorted(pool, key=lambda node: node.rect[axis])
    x, y, width, height = Rect.around([node.rect for node in pool])
    gaps = []
    last = ordered[0]
    reach = last.rect[axis] + last.rect[axis + 2]
    for count, node in enumerate(ordered[1:], 1):
        start = node.rect[axis]
        if start >= reach - overlap:
            size = max(start - reach, 0.0)
            band = Rect(x, start - size, width, size) if axis else Rect(start - size, y, size, height)
            gaps.append(Gap(direction, band, last, node, count))
        if start + node.rect[axis + 2] >= reach:
            last, reach = node, start + node.rect[axis + 2]
    return ordered, gaps


def weigh(gap: Gap, cues: Sequence[Cue], page: VisualPage, settings: Settings) -> Separator:
    reasons = tuple([(cue.__name__, weight) for cue in cues if (weight := cue(gap, page, settings))])
    return Separator(gap.direction, gap.rect, sum([weight for _, weight in reasons]), reasons)


def width(gap: Gap, page: VisualPage, settings: Settings) -> int:
    size = gap.rect.height if gap.direction == "horizontal" else gap.rect.width
    return len([step for step in settings.width_steps if size >= step])


def rule(gap: Gap, page: VisualPage, settings: Settings) -> int:
    return settings.rule_weight if gap.direction == "horizontal" and page.has_rule_in(gap.rect) else 0


def background(gap: Gap, page: VisualPage, settings: Settings) -> int:
    return settings.background_weight if gap.before.background != gap.after.background else 0


def font(gap: Gap, page: VisualPage, settings: Settings) -> int:
    """More for each of size and weight that differs, and more again before what looks like a heading."""
    above, below = gap.before, gap.after
    if gap.direction == "vertical" or not above.characters or not below.characters:
        return 0
    differences = (above.font_size != below.font_size) + (above.font_weight != below.font_weight)
    opens_section = (above.font_size, above.font_weight) < (below.font_size, below.font_weight)
    return differences * settings.font_weight + opens_section * settings.heading_weight


def likeness(gap: Gap, page: VisualPage, settings: Settings) -> int:
    return settings.likeness_weight if gap.direction == "horizontal" and _shape(gap.before) == _shape(gap.after) else 0


PUBLISHED_CUES: Final[tuple[Cue, ...]] = (width, rule, background, font, likeness)


def _shape(node: VisualNode) -> tuple[str, ...]:
    """Plain text has no shape; anything else has that of its tag and its children's."""
    if node.is_text or (node.children and all(child.is_virtual_text for child in node.children)):
        return ()
    return (node.tag, *[child.tag for child in node.children])
