"""Computed values as getComputedStyle writes them."""

from layoutlite.css.style import Style


def property_names() -> list[str]:
    """The longhands that the engine knows."""
    raise NotImplementedError


def serialize(style: Style, name: str) -> str:
    """A longhand, a common shorthand or a custom property. Raises KeyError for any other name."""
    raise NotImplementedError
