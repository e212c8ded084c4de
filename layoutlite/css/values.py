"""The types of computed values. All are immutable, and shared freely between styles."""

from typing import Final, NamedTuple

from layoutlite.geometry import snap

_SPLITTER: Final = 2.0**29 + 1


def single(value: float) -> float:
    """Round to the 24 bits of a 32-bit float, in which Chromium computes, so that `1.15em` of 20px is 23px."""
    scaled = value * _SPLITTER
    return scaled - (scaled - value)


class Length:
    """`px + percent %`, or a sizing keyword. Math that is not linear in the percentage is a subclass."""

    __slots__ = ("px", "percent", "has_percent", "keyword", "fixed")

    def __init__(self, px: float = 0.0, percent: float | None = None, keyword: str = "") -> None:
        self.px = px
        self.percent = percent or 0.0
        self.has_percent = percent is not None
        self.keyword = keyword
        self.fixed = snap(px)
        """The used value, if it has no percentage; 0 for a keyword."""

    def resolve(self, basis: float) -> float:
        """The used value, given what 100 % is; 0 for a keyword."""
        if not self.has_percent:
            return self.fixed
        return snap(single(self.px + single(self.percent * basis) / 100))

    def definite(self, basis: float | None) -> float | None:
        """The used value; None for a keyword, or for a percentage of what is not known."""
        if self.has_percent:
            return None if basis is None else self.resolve(basis)
        return None if self.keyword else self.fixed


class QuirkyLength(Length):
    """A margin in the user-agent sheet's unit `__qem`."""

    __slots__ = ()


# There is one object for each keyword, so `is` compares them.
ZERO: Final = Length()
START: Final = Length(percent=0.0)
HALF: Final = Length(percent=50.0)
AUTO: Final = Length(keyword="auto")
NONE: Final = Length(keyword="none")
NORMAL: Final = Length(keyword="normal")
CONTENT: Final = Length(keyword="content")
MIN_CONTENT: Final = Length(keyword="min-content")
MAX_CONTENT: Final = Length(keyword="max-content")
FIT_CONTENT: Final = Length(keyword="fit-content")
STRETCH: Final = Length(keyword="stretch")


class Color(NamedTuple):
    """sRGB channels from 0 to 255, and alpha from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0
    notation: str = ""
    """How getComputedStyle writes a colour that keeps its own space, such as `oklch(0.5 0.1 20)`."""


BLACK: Final = Color(0.0, 0.0, 0.0)
TRANSPARENT: Final = Color(0.0, 0.0, 0.0, 0.0)


class FontSize(NamedTuple):
    """A size before the minimum and the zoom. One that is not absolute derives from the default font's."""

    px: float
    keyword: str = ""
    is_absolute: bool = False


class LineHeight(NamedTuple):
    value: float
    is_factor: bool
    """A bare number, which multiplies the font size; otherwise px."""


class Alignment(NamedTuple):
    """A value of `align-*` or `justify-*`. The position is its keyword, "baseline" or "last baseline"."""

    position: str
    overflow: str = ""
    """"safe", "unsafe", "legacy" or nothing."""


ALIGN_NORMAL: Final = Alignment("normal")
ALIGN_AUTO: Final = Alignment("auto")


class TrackSize(NamedTuple):
    """`minmax(minimum, maximum)`; a plain size has the same on both sides, and `1fr` the minimum `auto`."""

    minimum: Length
    maximum: Length
    flex: float | None = None
    """The `fr` of the maximum, which then stands in its place."""
    fit_content: bool = False
    """`fit-content(maximum)`."""


AUTO_TRACK: Final = TrackSize(AUTO, AUTO)


class Tracks(NamedTuple):
    sizes: tuple[TrackSize, ...] = ()
    line_names: tuple[tuple[str, ...], ...] = ((),)
    """One entry for each line: one more than there are sizes, except in a subgrid, which has no sizes."""


class TrackList(NamedTuple):
    """A grid template, with counted repeats written out. Without an automatic repeat, all is in `before`."""

    before: Tracks = Tracks()
    repeated: Tracks = Tracks()
    after: Tracks = Tracks()
    repeat: str = ""
    """"auto-fill", "auto-fit" or nothing."""
    subgrid: bool = False


class GridLine(NamedTuple):
    """`auto` has neither number nor name; a bare name has the number 0."""

    number: int = 0
    name: str = ""
    span: bool = False


NO_TRACKS: Final = TrackList()
AUTO_LINE: Final = GridLine()


class ContentPart(NamedTuple):
    """A part of `content`.

    The kinds are "text", "attr", "url", "counter", "counters", "open-quote", "close-quote", "no-open-quote" and
    "no-close-quote". The value is the text, the attribute, the absolute URL ("" for a gradient) or the counter.
    """

    kind: str
    value: str = ""
    counter_style: str = "decimal"
    separator: str = ""


class Transform(NamedTuple):
    """One transform function as a 2D matrix, whose translation may be a percentage of the box."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    x: Length = ZERO
    y: Length = ZERO


class Sides(NamedTuple):
    top: Length
    right: Length
    bottom: Length
    left: Length


class Shadow(NamedTuple):
    x: float
    y: float
    blur: float
    spread: float
    color: Color
    inset: bool


class Gradient(NamedTuple):
    kind: str
    """"linear", "radial" or "conic"."""
    angle: float
    """Degrees clockwise from up."""
    stops: tuple[tuple[Color, Length], ...]
    """A stop without a position has `auto`."""
    repeating: bool = False
