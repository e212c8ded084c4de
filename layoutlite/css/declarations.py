"""From the text of a declaration block to longhand declarations."""

from typing import NamedTuple


class Declaration:
    """The specified value of one longhand or custom property, with what its author wrote."""

    __slots__ = ("value", "source_name", "source_value")

    def __init__(self, value: object, source_name: str, source_value: str) -> None:
        self.value = value
        self.source_name = source_name
        """The property as written: perhaps a shorthand, a logical property or a `-webkit-` spelling."""
        self.source_value = source_value


class Declarations:
    """The declarations of one importance in one block. Immutable, and hashed by identity."""


class Block(NamedTuple):
    normal: Declarations | None
    important: Declarations | None
    not_understood: tuple[str, ...]
    """Each `name: value` that a browser would honour, that could move or hide a box, and that is ignored here."""


def parse_block(text: str, base_url: str = "", quirks: bool = False) -> Block:
    """The text between the braces, or of a `style` attribute. Nested rules are skipped. Remembered by its text."""
    raise NotImplementedError


def supports(name: str, value: str) -> bool:
    """Whether Chromium would accept the declaration, as `@supports` asks."""
    raise NotImplementedError
