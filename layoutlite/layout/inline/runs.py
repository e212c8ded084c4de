"""What a prepared paragraph is made of: a flat list of runs, which do not depend on its width."""

from bisect import bisect_right
from itertools import accumulate
from typing import Final

from layoutlite.boxes.tree import Box, TextItem
from layoutlite.css.strut import Strut
from layoutlite.css.style import Style
from layoutlite.css.values import Length
from layoutlite.geometry import snap, snap_up
from layoutlite.text.breaks import graphemes

OBJECT: Final = "\ufffc"
SOFT_HYPHEN: Final = "\xad"
HYPHEN: Final = "-"
IDEOGRAPHIC_SPACE: Final = "\u3000"
_HANGING_SPACES: Final = " " + IDEOGRAPHIC_SPACE
_CLOSING_BRACKETS: Final = "〉》」』】〕〗〙〛）］｝｠"
_NO_STOPS: Final[list[int]] = []
_NO_POSITIONS: Final[list[float]] = []


class Inline:
    """An inline box, or the root inline box of the paragraph, which has no parent."""

    __slots__ = (
        "box",
        "style",
        "parent",
        "depth",
        "strut",
        "is_culled",
        "holds",
        "clones",
        "_outer_holder",
        "_outer_cloning",
    )

    def __init__(self, box: Box, parent: "Inline | None") -> None:
        style = box.style
        self.box = box
        self.style = style
        self.parent = parent
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.strut = Strut(style)
        self.is_culled = False
        """Chromium keeps no box for a plain inline, whose rectangle is then that of its content."""
        self.holds = parent is not None and (style.position != "static" or style.opacity < 1.0 or style.contains_fixed)
        """Whether it moves, fades or contains what is out of flow in it."""
        self.clones = parent is not None and style.box_decoration_break == "clone"
        """Whether it has both of its edges on every line."""
        self._outer_holder: Inline | None = None if parent is None else parent.holder()
        self._outer_cloning: Inline | None = None if parent is None else parent.cloning()

    def holder(self) -> "Inline | None":
        """The nearest inline box that `holds`, this one included."""
        return self if self.holds else self._outer_holder

    def cloning(self) -> "Inline | None":
        """The nearest one that `clones`, this one included."""
        return self if self.clones else self._outer_cloning


class Run:
    __slots__ = ("inline", "text", "level", "base_level", "breaks_before", "breaks_after")

    def __init__(self, inline: Inline, text: str) -> None:
        self.inline = inline
        """The box that it is in; for a tag, the box that it opens or closes."""
        self.text = text
        """What stands for it in the text of the paragraph."""
        self.level = 0
        self.base_level = 0
        """That of its bidi paragraph."""
        self.breaks_before = False
        """Whether a new line may start with this run."""
        self.breaks_after = False
        """Whether a line may end after it even though its own text would not allow that."""


class OpenRun(Run):
    __slots__ = ()


class CloseRun(Run):
    __slots__ = ()


class BoxRun(Run):
    __slots__ = ("box",)

    def __init__(self, inline: Inline, text: str, box: Box) -> None:
        super().__init__(inline, text)
        self.box = box


class AtomicRun(BoxRun):
    __slots__ = ()


class FloatRun(BoxRun):
    __slots__ = ()


class PositionedRun(BoxRun):
    __slots__ = ()


class BlockRun(BoxRun):
    __slots__ = ()


class AnnotationRun(BoxRun):
    """A ruby annotation, which follows its base."""

    __slots__ = ("width", "base_width", "overhang")

    def __init__(self, inline: Inline, box: Box) -> None:
        super().__init__(inline, "", box)
        self.width = 0.0
        self.base_width = 0.0
        self.overhang = 0.0
        """How far it reaches over its neighbour on each side."""

    def extra_width(self) -> float:
        """The room that it takes on the line, beyond that of its base."""
        return self.width - self.base_width - 2 * self.overhang


class BreakRun(Run):
    """A `br`, or a preserved newline, which has no box."""

    __slots__ = ("box",)

    def __init__(self, inline: Inline, box: Box | None) -> None:
        super().__init__(inline, "\n")
        self.box = box


class TextRun(Run):
    """Text of one style and direction. Its words, each with the spaces after it, lie between its stops."""

    __slots__ = ("item", "style", "strut", "stops", "positions", "width", "needs_fallback", "_letters")

    def __init__(self, inline: Inline, text: str, item: TextItem) -> None:
        super().__init__(inline, text)
        self.item = item
        self.style = item.style
        self.strut = inline.strut if item.style is inline.style else Strut(item.style)
        self.stops = _NO_STOPS
        """0, the offsets at which a line may break, and the length."""
        self.positions = _NO_POSITIONS
        """The advance up to each stop."""
        self.width = 0.0
        self.needs_fallback = False
        """Whether other faces than the first may make its lines taller."""
        self._letters: dict[int, Letters] | None = None

    def position(self, offset: int) -> float:
        """The advance up to a stop, or up to any grapheme."""
        word = bisect_right(self.stops, offset) - 1
        if self.stops[word] == offset:
            return self.positions[word]
        letters = self.letters(word)
        return letters.positions[bisect_right(letters.stops, offset) - 1]

    def letters(self, word: int) -> "Letters":
        if self._letters is None:
            self._letters = {}
        letters = self._letters.get(word)
        if letters is None:
            letters = self._letters[word] = Letters(self, word)
        return letters

    def trimmed(self, start: int, end: int) -> int:
        """Where this part of the text ends without the spaces that may hang past the end of a line."""
        text = self.text
        if end > start and text[end - 1] in _HANGING_SPACES and spaces_hang(self.style):
            while end > start and text[end - 1] in _HANGING_SPACES:
                end -= 1
        return end

    def width_between(self, start: int, end: int) -> float:
        return snap_up(self.position(end) - self.position(start))

    def width_before_spaces(self, start: int, visible_end: int, end: int) -> float:
        """As `width_between(start, visible_end)`, given that only spaces follow up to `end`."""
        stops = self.stops
        word = bisect_right(stops, visible_end) - 1
        word_start = stops[word]
        if visible_end == end or word_start == visible_end or word_start < start:
            return self.width_between(start, visible_end)
        advance = self.style.font.widths([self.text[word_start:visible_end], self.text[visible_end]])[0]
        return snap_up(self.positions[word] + advance - self.position(start))

    def width_at_line_end(self, start: int, end: int) -> float:
        """The room that this part needs if a line breaks after it."""
        if self.text[end - 1] == SOFT_HYPHEN:
            return self.width_until_cut(start, end) + self.hyphen_width()
        visible_end = self.trimmed(start, end)
        return (
            self.width_until_cut(start, end)
            if visible_end == end
            else self.width_before_spaces(start, visible_end, end)
        )

    def width_until_cut(self, start: int, end: int) -> float:
        """A word that ends a line without a space is no longer kerned with the next."""
        stops = self.stops
        word = bisect_right(stops, end) - 2
        if word < 0 or end == stops[-1] or stops[word + 1] != end or stops[word] < start or self.text[end - 1] == " ":
            return self.width_between(start, end)
        return snap_up(
            self.positions[word] + self.style.font.width(self.text[stops[word] : end]) - self.position(start)
        )

    def blank_at_end(self, end: int) -> float:
        """The half of a full-width closing bracket that it gives up to fit at the end of a line (css-text-4 §8.5)."""
        return snap(self.style.font_size / 2) if self.text[end - 1] in _CLOSING_BRACKETS else 0.0

    def hyphen_width(self) -> float:
        return snap_up(self.style.font.width(HYPHEN))


class TabRun(TextRun):
    """One preserved tab, whose width depends on where it stands (css-text §4.2)."""

    __slots__ = ()

    def width_at(self, x: float, block_style: Style) -> float:
        space = block_style.font.width(" ")
        size = self.style.tab_size
        interval = size.px if isinstance(size, Length) else size * space
        if interval <= 0.0:
            return 0.0
        distance = interval - x % interval
        return snap_up(distance + interval if distance < space / 2 else distance)


class Letters:
    """The graphemes of one word, as offsets into its run and advances from the start of that."""

    __slots__ = ("stops", "positions")

    def __init__(self, run: TextRun, word: int) -> None:
        start = run.stops[word]
        pieces = graphemes(run.text[start : run.stops[word + 1]])
        self.stops = list(accumulate([len(piece) for piece in pieces], initial=start))
        self.positions = list(accumulate(run.style.font.widths(pieces), initial=run.positions[word]))


class Paragraph:
    __slots__ = ("root", "runs", "is_bidi", "has_floats", "has_static_positions", "has_ruby")

    def __init__(self, root: Inline, runs: list[Run]) -> None:
        self.root = root
        self.runs = runs
        self.is_bidi = False
        """False if all of it, boxes included, runs from left to right."""
        self.has_floats = False
        self.has_static_positions = False
        self.has_ruby = False


def box_before(run: Run) -> Inline:
    """The innermost box that is open just before a run."""
    return run.inline.parent or run.inline if isinstance(run, OpenRun) else run.inline


def wraps(style: Style) -> bool:
    return style.text_wrap_mode == "wrap"


def spaces_collapse(style: Style) -> bool:
    return style.white_space_collapse == "collapse" or style.white_space_collapse == "preserve-breaks"


def spaces_hang(style: Style) -> bool:
    """Whether spaces at the end of a line are removed or hang, and so need no room (css-text §4.1.2)."""
    return spaces_collapse(style) or (style.white_space_collapse != "break-spaces" and wraps(style))


def breaks_overflowing_words(style: Style) -> bool:
    return (style.overflow_wrap != "normal" or style.word_break == "break-word") and wraps(style)


def is_nonzero(length: Length) -> bool:
    return length.px != 0.0 or length.percent != 0.0


def has_edge(tag: Run, counts_margin: bool) -> bool:
    """Whether the side of the inline box that a tag stands for takes up room."""
    style = tag.inline.style
    if isinstance(tag, OpenRun) == (style.direction == "ltr"):
        border, padding, margin = style.border_left_width, style.padding_left, style.margin_left
    else:
        border, padding, margin = style.border_right_width, style.padding_right, style.margin_right
    return border != 0.0 or is_nonzero(padding) or (counts_margin and is_nonzero(margin))
