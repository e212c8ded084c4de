"""Items to runs: white space is processed across elements (css-text §4.1.1), and text is transformed."""

import re
from typing import Final

from layoutlite.boxes.tree import (
    Atomic,
    Block,
    BlockContainer,
    Box,
    BoxItem,
    Close,
    Floating,
    InlineContainer,
    LineBreak,
    Open,
    TextItem,
)
from layoutlite.css.compute import anonymous_style
from layoutlite.css.style import Style
from layoutlite.css.values import ZERO, Length
from layoutlite.layout.inline.ruby import annotation_box, is_annotation
from layoutlite.layout.inline.runs import (
    OBJECT,
    AnnotationRun,
    AtomicRun,
    BlockRun,
    BreakRun,
    CloseRun,
    FloatRun,
    Inline,
    OpenRun,
    Paragraph,
    PositionedRun,
    Run,
    TabRun,
    TextRun,
    is_nonzero,
    wraps,
)
from layoutlite.text.case import transform_text

_WORD_BREAK: Final = "\u200b"
_WHITE_SPACE: Final = re.compile(r"[\t\n\r][ \t\n\r]*| [ \t\n\r]+")
_SEGMENT_BREAK_BY_WORD_BREAK: Final = re.compile(
    r"(?<=\u200b)[ \t\r]*\n[ \t\n\r]*|(?<![ \t\n\r])[ \t\r]*\n[ \t\n\r]*(?=\u200b)"
)
_TAB_OR_NEWLINE: Final = re.compile(r"([\t\n])")


def collect_runs(box: InlineContainer) -> Paragraph:
    collector = _Collector(Inline(box, None))
    items = box.items
    index = 0
    while index < len(items):
        item = items[index]
        index += 1
        if isinstance(item, TextItem):
            collector.add_text(item)
        elif isinstance(item, Open) and is_annotation(item, collector.inline):
            annotation = annotation_box(item.box, items, index)
            collector.add_annotation(annotation)
            index += len(annotation.items) + 1
        elif isinstance(item, BoxItem):
            collector.add_box(item)
    collector.end_line()
    return collector.paragraph


class _Collector:
    __slots__ = ("paragraph", "_runs", "inline", "_after_space", "_space_index", "_last_character", "_last_content")

    def __init__(self, root: Inline) -> None:
        self._runs: list[Run] = []
        self.paragraph = Paragraph(root, self._runs)
        self.inline = root
        self._after_space = True
        """After a collapsible space, or at the start of a line: either swallows the next space."""
        self._space_index = -1
        """The run that ends in that space, if one does."""
        self._last_character = ""
        self._last_content: Run | None = None

    def add_text(self, item: TextItem) -> None:
        text, style = item.text, item.style
        if not text or (text == _WORD_BREAK and item.node is None and self._add_word_break()):
            return
        if style.text_transform != "none":
            text = transform_text(text, style.text_transform, self._last_character)
        self._last_character = item.text[-1]
        if style.white_space_collapse == "collapse":
            self._add_collapsible(text, item)
        elif style.white_space_collapse == "preserve-breaks":
            for index, line in enumerate(text.split("\n")):
                if index:
                    self._add_break(BreakRun(self.inline, None))
                self._add_collapsible(line, item)
        else:
            self._add_preserved(text, item)

    def add_box(self, item: BoxItem) -> None:
        inline, box = self.inline, item.box
        if isinstance(item, Open):
            self.inline = Inline(box, inline)
            self.inline.is_culled = _is_plain(self.inline)
            if inline.is_culled and not _lines_up(self.inline, inline):
                inline.is_culled = False
            self._runs.append(OpenRun(self.inline, ""))
        elif isinstance(item, Close):
            self._runs.append(CloseRun(inline, ""))
            self.inline = inline.parent or inline
        elif isinstance(item, LineBreak):
            self._add_break(BreakRun(inline, box))
        elif isinstance(item, Atomic):
            inline.is_culled = False
            self._last_character = ""
            self._add_content(AtomicRun(inline, OBJECT, box))
        elif isinstance(item, Block):
            self._add_break(BlockRun(inline, "\n", _in_anonymous_block(box, inline)))
        elif isinstance(item, Floating):
            self.paragraph.has_floats = True
            self._runs.append(FloatRun(inline, "", box))
        else:
            self.paragraph.has_static_positions = True
            self._runs.append(PositionedRun(inline, "", box))

    def add_annotation(self, box: InlineContainer) -> None:
        self.paragraph.has_ruby = True
        self.inline.is_culled = False
        self._runs.append(AnnotationRun(self.inline, box))

    def end_line(self) -> None:
        """Remove the collapsible space before a forced end of the line."""
        if self._space_index >= 0:
            run = self._runs[self._space_index]
            run.text = run.text[:-1]
            if not run.text:
                del self._runs[self._space_index]
        self._after_space, self._space_index = True, -1

    def _add_word_break(self) -> bool:
        """A `wbr` after some content lets the line break there, even where nothing else would, and is no more."""
        content = self._last_content
        if content is None or isinstance(self._runs[-1], OpenRun):  # the text of a `::before` is no `wbr`
            return False
        content.breaks_after = True
        return True

    def _add_collapsible(self, text: str, item: TextItem) -> None:
        if _WORD_BREAK in text:
            text = _SEGMENT_BREAK_BY_WORD_BREAK.sub("", text)
        if "  " in text or not text.isprintable():
            text = _WHITE_SPACE.sub(" ", text)
        if self._after_space and text.startswith(" "):
            text = text[1:]
            if self._space_index >= 0 and wraps(item.style):  # the space goes, but its break opportunity stays
                self._runs[self._space_index].breaks_after = True
        if not text:
            return
        self._after_space = text.endswith(" ")
        self._space_index = len(self._runs) if self._after_space else -1
        self._last_content = TextRun(self.inline, text, item)
        self._runs.append(self._last_content)

    def _add_preserved(self, text: str, item: TextItem) -> None:
        for part in _TAB_OR_NEWLINE.split(text):
            if part == "\n":
                self._add_break(BreakRun(self.inline, None))
            elif part == "\t":
                self._add_content(TabRun(self.inline, part, item))
            elif part:
                self._add_content(TextRun(self.inline, part, item))

    def _add_content(self, run: Run) -> None:
        self._runs.append(run)
        self._last_content = run
        self._after_space, self._space_index = False, -1

    def _add_break(self, run: Run) -> None:
        self.end_line()
        self._last_character, self._last_content = "", None
        self._runs.append(run)


def _in_anonymous_block(box: Box, inline: Inline) -> Box:
    """The inline boxes around a block take their rectangle from this, so they also cover its clearance."""
    block = BlockContainer(anonymous_style(inline.style, "block"), None, [box])
    block.anonymous, block.independent = True, False
    return block


def _is_plain(inline: Inline) -> bool:
    style = inline.style
    return not (
        inline.holds
        or style.background_color.alpha
        or style.background_image
        or style.box_shadow
        or style.border_top_width + style.border_right_width + style.border_bottom_width + style.border_left_width
        or _has_padding(style)
        or _has_margin(style)
    )


def _lines_up(child: Inline, parent: Inline) -> bool:
    """Whether the child's content area is just where its parent's would be."""
    return (
        child.strut.ascent == parent.strut.ascent
        and child.strut.height == parent.strut.height
        and child.style.vertical_align == "baseline"
        and (child.is_culled or not _has_margin(child.style))
    )


def _has_padding(style: Style) -> bool:
    return _any_nonzero(style.padding_top, style.padding_right, style.padding_bottom, style.padding_left)


def _has_margin(style: Style) -> bool:
    return _any_nonzero(style.margin_top, style.margin_right, style.margin_bottom, style.margin_left)


def _any_nonzero(top: Length, right: Length, bottom: Length, left: Length) -> bool:
    if top is right is bottom is left is ZERO:
        return False
    return is_nonzero(top) or is_nonzero(right) or is_nonzero(bottom) or is_nonzero(left)
