"""What is done to a stacking context as a whole: `filter`, `mask-image` and `opacity`."""

import re
from collections.abc import Callable
from functools import partial
from typing import Final

from PIL import Image, ImageEnhance, ImageFilter

from layoutlite.css.style import Style
from layoutlite.paint.canvas import Canvas, Pixels, grown
from layoutlite.paint.display import DEEPEST_LAYER, Draw, Item

_WIDEST_BLUR: Final = 100.0
"""A standard deviation, in the picture's pixels."""
_DEEPEST_BLUR: Final = 3
"""A blurred layer is larger than the one under it."""
_FILTER: Final = re.compile(r"([a-z]+)\(\s*(?:(\d{0,9}\.?\d{1,9})(%|px)?)?\s*\)", re.ASCII)
_TONE_CURVES: Final[dict[str, Callable[[float, int], float]]] = {
    "brightness": lambda amount, level: level * amount,
    "contrast": lambda amount, level: (level - 127.5) * amount + 127.5,
    "invert": lambda amount, level: level + min(amount, 1.0) * (255 - 2 * level),
}

Filters = list[tuple[str, float]]


def with_effects(item: Item, style: Style, mask: Draw | None) -> Item:
    matches = [match for function in style.filter if (match := _FILTER.fullmatch(function.lower()))]
    filters = [(name, _amount(name, number, unit)) for name, number, unit in (match.groups() for match in matches)]
    if style.opacity < 1:
        filters.append(("opacity", style.opacity))
    return filtered(item, filters, mask)


def filtered(item: Item, filters: Filters, mask: Draw | None = None) -> Item:
    if not filters and mask is None:
        return item
    blur = dict(filters).get("blur", 0.0)
    blurred_item = Item(grown(item.bounds, 3 * blur), item.draw)
    return Item(blurred_item.bounds, partial(_draw, blurred_item, filters, blur, mask))


def blur_reach(deviation: float) -> int:
    """How many pixels away a blur is felt."""
    return round(3 * min(deviation, _WIDEST_BLUR)) + 3 if deviation else 0


def blurred(image: Image.Image, deviation: float) -> Image.Image:
    return image.filter(ImageFilter.GaussianBlur(min(deviation, _WIDEST_BLUR))) if deviation else image


def _amount(name: str, number: str | None, unit: str | None) -> float:
    return float(name != "blur") if number is None else float(number) / (100 if unit == "%" else 1)


def _draw(item: Item, filters: Filters, blur: float, mask: Draw | None, canvas: Canvas) -> None:
    box = Pixels.covering(canvas.matrix.bounds(item.bounds)).intersection(canvas.window)
    if box is None:
        return
    if canvas.depth >= DEEPEST_LAYER:
        item.draw(canvas)
        return
    deviation = blur * canvas.matrix.a if canvas.depth < _DEEPEST_BLUR else 0.0
    layer = canvas.layer(box.grown(blur_reach(deviation)))
    item.draw(layer)
    image = layer.image
    if deviation:
        image = blurred(image.convert("RGBa"), deviation).convert("RGBA").crop(box.within(layer.extent))
    for name, amount in filters:
        image = _filtered(image, name, amount)
    if mask is None:
        canvas.put(image, box)
    else:
        stencil = canvas.layer(box)
        mask(stencil)
        canvas.put(image, box, stencil.image.getchannel("A"))


def _filtered(image: Image.Image, name: str, amount: float) -> Image.Image:
    """Filter Effects §13.1."""
    levels = list(range(256))
    if name == "opacity":
        return image.point(levels * 3 + [round(level * min(amount, 1.0)) for level in levels])
    if name in _TONE_CURVES:
        curve = [min(max(round(_TONE_CURVES[name](amount, level)), 0), 255) for level in levels]
        return image.point(curve * 3 + levels)
    if name in ("grayscale", "saturate"):
        return ImageEnhance.Color(image).enhance(amount if name == "saturate" else max(1 - amount, 0.0))
    return image
