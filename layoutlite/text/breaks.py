"""Where a line may break."""


def break_opportunities(text: str, word_break: str = "normal", line_break: str = "auto") -> list[int]:
    """The ascending offsets, above 0 and below len(text), at which Chromium may start a new line.

    Spaces stay with the word before them. U+FFFC stands for an atomic inline.
    """
    raise NotImplementedError


def graphemes(text: str) -> list[str]:
    """The units between which `overflow-wrap` may break a word."""
    raise NotImplementedError
