"""Where the lines of a paragraph may break (css-text §5), and how wide its words are."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import Final

from layoutlite.css.style import Style
from layoutlite.geometry import snap_up
from layoutlite.layout.inline.runs import (
    IDEOGRAPHIC_SPACE,
    OBJECT,
    SOFT_HYPHEN,
    AtomicRun,
    CloseRun,
    OpenRun,
    PositionedRun,
    Run,
    TabRun,
    TextRun,
    has_edge,
    spaces_hang,
    wraps,
)
from layoutlite.text.breaks import break_opportunities

_SPACES: Final = " \t"


def segment(runs: list[Run]) -> None:
    """Give each text its stops and their positions, and mark the runs that a line may start with."""
    if len(runs) == 1 and type(runs[0]) is TextRun:
        only = runs[0]
        _set_stops(only, _find_opportunities(only.text, only.style, _language(runs)) if wraps(only.style) else [])
        _measure([only])
        return
    _mark_opportunities(runs)
    _measure_all(runs)


def _find_opportunities(text: str, style: Style, language: str) -> list[int]:
    word_break = "normal" if style.word_break == "break-word" else style.word_break
    return break_opportunities(text, word_break, style.line_break, language)


def _language(runs: list[Run]) -> str:
    """That of the first text that is not ASCII, since it changes nothing for the rest."""
    for run in runs:
        if isinstance(run, TextRun) and run.item.node is not None and not run.text.isascii():
            element = run.item.node.parent
            while element is not None and "lang" not in element.attributes:
                element = element.parent
            return "" if element is None else element.attributes["lang"]
    return ""


class _Opportunities:
    """Those of the whole text, under each set of rules that some run follows."""

    __slots__ = ("_text", "_language", "_found")

    def __init__(self, runs: list[Run]) -> None:
        self._text = "".join([run.text for run in runs]).replace(OBJECT, " ")  # atomic inlines have their own rules
        self._language = _language(runs)
        self._found: dict[tuple[str, str], list[int]] = {}

    def within(self, start: int, end: int, style: Style) -> list[int]:
        found = self._under(style)
        return [offset - start for offset in found[bisect_right(found, start) : bisect_left(found, end)]]

    def has(self, offset: int, style: Style) -> bool:
        found = self._under(style)
        index = bisect_left(found, offset)
        return index < len(found) and found[index] == offset

    def _under(self, style: Style) -> list[int]:
        rules = (style.word_break, style.line_break)
        found = self._found.get(rules)
        if found is None:
            found = self._found[rules] = _find_opportunities(self._text, style, self._language)
        return found


def _mark_opportunities(runs: list[Run]) -> None:
    opportunities = _Opportunities(runs)
    offset = 0
    previous = -1
    for index, run in enumerate(runs):
        if not run.text:
            continue
        end = offset + len(run.text)
        if isinstance(run, TextRun):
            _set_stops(run, opportunities.within(offset, end, run.style) if wraps(run.style) else [])
        if run.text == "\n":
            previous = -1
        else:
            if previous >= 0 and _may_break(runs, previous, index, opportunities, offset):
                _mark_boundary(runs, previous, index)
            previous = index
        offset = end


def _set_stops(run: TextRun, inner: list[int]) -> None:
    text, style = run.text, run.style
    if style.white_space_collapse == "break-spaces" and wraps(style):
        inner = sorted({*inner, *[offset for offset in range(1, len(text)) if text[offset - 1] in " \u3000"]})
    elif IDEOGRAPHIC_SPACE in text:
        inner = [offset for offset in inner if text[offset] != IDEOGRAPHIC_SPACE]
    if style.hyphens == "none" and SOFT_HYPHEN in text:
        inner = [offset for offset in inner if text[offset - 1] != SOFT_HYPHEN]
    run.stops = [0, *inner, len(text)]


def _may_break(runs: list[Run], first: int, second: int, opportunities: _Opportunities, offset: int) -> bool:
    """Whether a line may break between two pieces of content, which have only tags and out-of-flow boxes between."""
    before, after = runs[first], runs[second]
    if before.breaks_after:
        return True
    style = before.style if isinstance(before, TextRun) else before.inline.style
    last = before.text[-1]
    if not wraps(style) and not _starts_wrapping(runs, first, second, last in _SPACES):
        return False
    if isinstance(after, TextRun) and after.text[0] in _SPACES:
        if not wraps(after.style):
            return last in _SPACES or isinstance(before, AtomicRun) or _leaves_wrapping(runs[second - 1])
        if spaces_hang(after.style):
            return False  # it may break after the spaces instead
    if last in _SPACES or isinstance(before, AtomicRun) or isinstance(after, AtomicRun):
        return True
    return opportunities.has(offset, style) and not (last == SOFT_HYPHEN and style.hyphens == "none")


def _starts_wrapping(runs: list[Run], first: int, second: int, after_space: bool) -> bool:
    """Whether the tags after content that does not wrap lead into a box that does."""
    for index in range(first + 1, second):
        tag = runs[index]
        parent = tag.inline.parent
        if isinstance(tag, OpenRun) and wraps(tag.inline.style):
            return True
        if isinstance(tag, CloseRun) and parent is not None and wraps(parent.style):
            return not after_space
    return False


def _leaves_wrapping(run: Run) -> bool:
    return isinstance(run, CloseRun) and wraps(run.inline.style)


def _mark_boundary(runs: list[Run], first: int, second: int) -> None:
    """Boxes that close before the second content stay with the first, and those that it is in go with it."""
    boundary, depth = second, 0
    for index in range(first + 1, second):
        run = runs[index]
        if isinstance(run, OpenRun):
            if depth == 0:
                boundary = index
            depth += 1
        elif isinstance(run, CloseRun):
            depth = max(depth - 1, 0)
        elif isinstance(run, PositionedRun):
            runs[boundary if depth else index].breaks_before = True
    runs[boundary if depth else second].breaks_before = True


def _measure_all(runs: list[Run]) -> None:
    """Texts are shaped together unless a font, a direction or the edge of a box parts them (css-text §7.3)."""
    group: list[TextRun] = []
    for run in runs:
        if isinstance(run, TabRun):
            run.positions = [0.0, 0.0]
        elif isinstance(run, TextRun):
            if group and (run.style.font is not group[0].style.font or run.level != group[0].level):
                _measure(group)
                group = []
            group.append(run)
            continue
        if group and _parts_text(run):
            _measure(group)
            group = []
    if group:
        _measure(group)


def _parts_text(run: Run) -> bool:
    if isinstance(run, (OpenRun, CloseRun)):
        style = run.inline.style
        if style.vertical_align != "baseline" or style.unicode_bidi != "normal":
            return True
        return not run.inline.is_culled and has_edge(run, True)
    return bool(run.text)


def _measure(group: list[TextRun]) -> None:
    font = group[0].style.font
    words: list[str] = []
    for run in group:
        text, stops = run.text, run.stops
        words += [text[stops[index - 1] : stops[index]] for index in range(1, len(stops))]
    if group[0].level % 2 and all(word.isascii() for word in words):  # reversed Latin is kerned as it is seen
        advances = font.widths([word[::-1] for word in reversed(words)])[::-1]
    else:
        advances = font.widths(words)
    first = 0
    for run in group:
        last = first + len(run.stops) - 1
        run.positions = list(accumulate(advances[first:last], initial=0.0))
        run.width = snap_up(run.positions[-1])
        run.needs_fallback = run.style.line_height is None and bool(font.fallback_metrics(run.text))
        first = last
