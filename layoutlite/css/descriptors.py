"""The bodies of `@font-face` and `@property` rules."""

from layoutlite.css.environment import Registration
from layoutlite.text.specs import FontFaceRule


def parse_font_face(text: str, base_url: str) -> FontFaceRule | None:
    """The text between the braces; None if it lacks a family or a source."""
    raise NotImplementedError


def parse_registration(text: str) -> Registration | None:
    """The text between the braces of `@property`; None if the rule is invalid."""
    raise NotImplementedError
