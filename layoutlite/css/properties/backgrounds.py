"""Backgrounds and masks."""

from typing import Final

from layoutlite.css.context import Context
from layoutlite.css.primitives import length
from layoutlite.css.properties.images import HORIZONTAL, VERTICAL, coordinate, optional_image, position, split_position
from layoutlite.css.properties.rows import (
    Longhand,
    Parser,
    Parts,
    Row,
    Shorthand,
    any_order,
    comma_list,
    keywords,
    one_color,
)
from layoutlite.css.tokens import Token, join, require, sole_keyword, split, tokenize
from layoutlite.css.values import AUTO, Gradient, Length

_BOXES: Final = "border-box padding-box content-box"
_ORIGIN: Final = keywords(_BOXES)
_CLIP: Final = keywords(f"{_BOXES} text border-area")
_MASK_BOX: Final = keywords(f"{_BOXES} fill-box stroke-box view-box no-clip text")
_LAYER_DEFAULTS: Final = {
    "background-image": tokenize("none"),
    "background-position-x": tokenize("0%"),
    "background-position-y": tokenize("0%"),
    "background-size": tokenize("auto"),
    "background-repeat": tokenize("repeat"),
    "background-origin": tokenize("padding-box"),
    "background-clip": tokenize("border-box"),
}


def _images(tokens: list[Token], context: Context) -> tuple[str | Gradient, ...]:
    layers = tuple([optional_image(part, context) for part in split(tokens)])
    return layers if any(layers) else ()


def _position_x(tokens: list[Token], context: Context) -> Length:
    return coordinate(tokens, HORIZONTAL, context)


def _position_y(tokens: list[Token], context: Context) -> Length:
    return coordinate(tokens, VERTICAL, context)


def _size(tokens: list[Token], context: Context) -> str | tuple[Length, Length]:
    if sole_keyword(tokens) in ("cover", "contain"):
        return tokens[0].name
    require(len(tokens) <= 2)
    sizes = [AUTO if token.keyword() == "auto" else length(token, context, 0.0) for token in tokens]
    return sizes[0], sizes[1] if len(sizes) == 2 else AUTO


def _repeat(tokens: list[Token], context: Context) -> tuple[str, str]:
    keyword = sole_keyword(tokens)
    if keyword in ("repeat-x", "repeat-y"):
        return ("repeat", "no-repeat") if keyword == "repeat-x" else ("no-repeat", "repeat")
    require(len(tokens) <= 2 and all(token.keyword() in ("repeat", "no-repeat", "space", "round") for token in tokens))
    return tokens[0].name, tokens[-1].name


def _placement(tokens: list[Token], context: Context) -> None:
    """`<position> [/ <size>]?`"""
    parts = split(tokens, "/")
    require(len(parts) <= 2)
    position(parts[0], context)
    if len(parts) == 2:
        _size(parts[1], context)


_LAYER: Final[dict[str, Parser]] = {
    "background-image": optional_image,
    "background-color": one_color,
    "background-repeat": _repeat,
    "placement": _placement,
    "attachment": keywords("scroll fixed local"),
    "background-origin": _ORIGIN,
    "background-clip": _CLIP,
}
_MASK_LAYER: Final[dict[str, Parser]] = {
    "image": optional_image,
    "repeat": _repeat,
    "placement": _placement,
    "origin": _MASK_BOX,
    "clip": _MASK_BOX,
    "composite": keywords("add subtract intersect exclude"),
    "mode": keywords("alpha luminance match-source"),
}


def _split_layer(tokens: list[Token]) -> Parts:
    parts = any_order(tokens, _LAYER, 7)
    if "placement" in parts:
        place, *size = split(parts["placement"], "/")
        parts["background-position-x"], parts["background-position-y"] = split_position(place)
        if size:
            parts["background-size"] = size[0]
    if "background-origin" in parts:
        parts.setdefault("background-clip", parts["background-origin"])
    return parts


def _split_background(tokens: list[Token]) -> Parts:
    layers = [_split_layer(part) for part in split(tokens)]
    if len(layers) == 1:
        return layers[0]
    require(all("background-color" not in layer for layer in layers[:-1]))
    lists = {name: join([layer.get(name, default) for layer in layers]) for name, default in _LAYER_DEFAULTS.items()}
    return layers[-1] | lists


def _split_positions(tokens: list[Token]) -> Parts:
    layers = [split_position(part) for part in split(tokens)]
    return {
        "background-position-x": join([x for x, _ in layers]),
        "background-position-y": join([y for _, y in layers]),
    }


def _split_mask(tokens: list[Token]) -> Parts:
    none = _LAYER_DEFAULTS["background-image"]
    return {"mask-image": join([any_order(part, _MASK_LAYER, 7).get("image", none) for part in split(tokens)])}


ROWS: Final[list[Row]] = [
    Longhand("background-color", one_color),
    Longhand("background-image", _images),
    Longhand("background-position-x", comma_list(_position_x)),
    Longhand("background-position-y", comma_list(_position_y)),
    Longhand("background-size", comma_list(_size)),
    Longhand("background-repeat", comma_list(_repeat)),
    Longhand("background-origin", comma_list(_ORIGIN)),
    Longhand("background-clip", comma_list(_CLIP)),
    Shorthand("background-position", ("background-position-x", "background-position-y"), _split_positions),
    Shorthand("background", ("background-color", *_LAYER_DEFAULTS), _split_background),
    Longhand("mask-image", _images),
    Shorthand("mask", ("mask-image",), _split_mask),
    Longhand("object-fit", keywords("fill contain cover none scale-down")),
]
