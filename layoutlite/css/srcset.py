"""Which image an `img` shows, at one device pixel per pixel (HTML §4.8.4.3)."""

import re
from typing import Final, NamedTuple

from layoutlite.css.compute import query_length
from layoutlite.css.environment import Environment
from layoutlite.css.lexing import split_commas
from layoutlite.css.media import Media
from layoutlite.dom.attributes import WHITESPACE
from layoutlite.dom.tree import Element
from layoutlite.resources import media_type

_CANDIDATE: Final = re.compile(r"([^\s,]\S*)(?:(?<=,)|((?:[^,(]+|\([^)]*\)?)*))", re.ASCII)
_DESCRIPTOR: Final = re.compile(
    r"(?:([1-9]\d{0,8})w(?:\s+\d+h)?|((?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?)x)?", re.ASCII
)
_SHOWN_TYPES: Final = frozenset(
    f"image/{name}"
    for name in ("apng", "avif", "bmp", "gif", "jpeg", "jpg", "pjpeg", "png", "svg+xml", "webp", "x-icon")
)
_LOWEST_DENSITY: Final = 1e-9


class ImageSource(NamedTuple):
    reference: str
    """The URL as it was written; "" if there is none."""
    density: float
    sized_by: Element
    """Whose `width` and `height` attributes apply: those of the chosen `source`, if it has any."""


class ImageSources:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._media = Media(environment)
        self._offers: dict[Element, ImageSource | None] = {}
        """For each child of a `picture`, what the sources before it offer."""

    def choose(self, image: Element) -> ImageSource:
        if image.parent is not None and image.parent.tag == "picture":
            if image not in self._offers:
                self._note_offers(image.parent)
            if offer := self._offers.get(image):
                has_size = "width" in offer.sized_by.attributes or "height" in offer.sized_by.attributes
                return offer if has_size else offer._replace(sized_by=image)
        default = image.attributes.get("src", "").strip(WHITESPACE)
        chosen = self._best(image, default) if "srcset" in image.attributes else None
        return chosen or ImageSource(default, 1.0, image)

    def _note_offers(self, picture: Element) -> None:
        offer: ImageSource | None = None
        for child in picture.children:
            if isinstance(child, Element):
                self._offers[child] = offer
                if offer is None and child.tag == "source" and self._applies(child):
                    offer = self._best(child, "")

    def _applies(self, source: Element) -> bool:
        kind = media_type(source.attributes.get("type", ""))
        return (not kind or kind in _SHOWN_TYPES) and self._media.matches(source.attributes.get("media", ""))

    def _best(self, element: Element, default: str) -> ImageSource | None:
        """The coarsest candidate that is sharp enough, or else the sharpest."""
        candidates: list[ImageSource] = []
        slot_width: float | None = None
        for reference, descriptors in _CANDIDATE.findall(element.attributes.get("srcset", "")):
            descriptor = _DESCRIPTOR.fullmatch(descriptors.strip(WHITESPACE))
            if descriptor is None:
                continue
            density = float(descriptor[2] or 1)
            if descriptor[1]:
                if slot_width is None:
                    slot_width = self._slot_width(element.attributes.get("sizes", ""))
                density = int(descriptor[1]) / max(slot_width, _LOWEST_DENSITY)
            candidates.append(ImageSource(reference.rstrip(","), max(density, _LOWEST_DENSITY), element))
        if default and slot_width is None:
            candidates.append(ImageSource(default, 1.0, element))
        sharp = [candidate for candidate in candidates if candidate.density >= 1]
        return min(sharp, key=_density) if sharp else max(candidates, key=_density, default=None)

    def _slot_width(self, sizes: str) -> float:
        for entry in split_commas(sizes):
            condition, length = _split_off_last_value(entry)
            width = query_length(length, self._environment)
            if width is not None and width >= 0 and self._media.matches(condition):
                return width
        return float(self._environment.viewport[0])


def _density(candidate: ImageSource) -> float:
    return candidate.density


def _split_off_last_value(text: str) -> tuple[str, str]:
    depth = 0
    for index in reversed(range(len(text))):
        character = text[index]
        if depth == 0 and index < len(text) - 1 and (character in WHITESPACE or character == ")"):
            return text[: index + 1].strip(WHITESPACE), text[index + 1 :]
        depth += (character == ")") - (character == "(")
    return "", text
