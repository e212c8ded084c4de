"""What is known of a grid container's content size before its tracks are sized."""

import math

from layoutlite.boxes.tree import Box
from layoutlite.css.style import Style
from layoutlite.css.values import Length
from layoutlite.layout.context import Context, Frame
from layoutlite.layout.sizing import content_size


class Room:
    """A size along one axis, or while that is unknown, its bounds."""

    __slots__ = ("size", "minimum", "maximum")

    def __init__(self, size: float | None, minimum: float = 0.0, maximum: float = math.inf) -> None:
        self.size = size
        self.minimum = minimum if size is None else size
        self.maximum = maximum if size is None else size


def frame_height_room(frame: Frame) -> Room:
    return Room(frame.inner_height, frame.min_inner_height, frame.max_inner_height)


def style_width_room(context: Context, box: Box) -> Room:
    style = box.style
    return _bounded(None, style, style.min_width, style.max_width, context.edges(style, 0.0).inset.horizontal)


def style_height_room(context: Context, box: Box, height: float | None) -> Room:
    style = box.style
    return _bounded(height, style, style.min_height, style.max_height, context.edges(style, 0.0).inset.vertical)


def _bounded(size: float | None, style: Style, minimum: Length, maximum: Length, inset: float) -> Room:
    low, high = content_size(minimum.resolve(0.0), style, inset), maximum.definite(None)
    return Room(size, low, math.inf if high is None else max(content_size(high, style, inset), low))
