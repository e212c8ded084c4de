"""Reading an SVG file into a tree of bounded size."""

from typing import Final
from xml.etree import ElementTree
from xml.parsers import expat

from layoutlite.limits import MIB

Tree = ElementTree.Element

MOST_ELEMENTS: Final = 50_000
_MOST_CHARACTERS: Final = 32 * MIB


class TooComplexError(Exception):
    """The drawing is past a bound."""


def parse_svg(data: bytes) -> Tree | None:
    """None if it is not well-formed, or too large. Names keep their prefixes."""
    builder, parser = ElementTree.TreeBuilder(), expat.ParserCreate()
    elements = characters = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements, characters
        elements += 1
        characters += sum(len(name) + len(value) for name, value in attributes.items())  # a DTD can supply defaults
        if elements > MOST_ELEMENTS or characters > _MOST_CHARACTERS:
            raise TooComplexError
        builder.start(tag, attributes)

    def declare_entity(_name: str, _is_parameter: bool, value: str | None, *_: str | None) -> None:
        """Illustrator names its namespaces and styles by entities, so the harmless ones are allowed."""
        if value and ("&" in value or len(value) * references > _MOST_CHARACTERS):
            raise TooComplexError

    references = data.count(b"&")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, builder.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, declare_entity
    try:
        parser.Parse(data, True)
    except (TooComplexError, expat.ExpatError, LookupError, ValueError):  # the last two for an encoding that it lacks
        return None
    return builder.close()


def local_name(name: str) -> str:
    return name.rpartition(":")[2]
