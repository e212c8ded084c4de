"""The Unicode bidirectional algorithm, UAX #9."""


def embedding_levels(text: str, base_level: int) -> list[int] | None:
    """The level of each character of a paragraph; None, quickly, if it is left-to-right throughout."""
    raise NotImplementedError


def first_strong_level(text: str) -> int | None:
    """0 or 1 by the first strong character (P2, P3); None if there is none."""
    raise NotImplementedError


def visual_order(levels: list[int]) -> list[int]:
    """The indexes of a line's runs from left to right, given the level of each (L2)."""
    raise NotImplementedError
