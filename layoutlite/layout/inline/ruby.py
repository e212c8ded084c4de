"""Simple ruby (css-ruby): each annotation stands over the text since the last one, and a pair is never broken."""

from layoutlite.boxes.tree import Box, Close, InlineContainer, Item, Open
from layoutlite.css.strut import Strut
from layoutlite.geometry import snap
from layoutlite.layout.context import Constraints, Context
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.inline.runs import AnnotationRun, Inline, OpenRun, Run, TextRun


def is_annotation(item: Open, parent: Inline) -> bool:
    return item.box.style.display == "ruby-text" and parent.style.display in ("ruby", "block ruby")


def annotation_box(box: Box, items: list[Item], first: int) -> InlineContainer:
    """A paragraph of its own, of the items from the first in this box up to its end."""
    end = first
    while not (isinstance(item := items[end], Close) and item.box is box):
        end += 1
    return InlineContainer(box.style, box.element, items[first:end])


def pair_annotations(context: Context, runs: list[Run]) -> None:
    """Find the width of each annotation and of its base, and take the break opportunities out of the base."""
    for index, run in enumerate(runs):
        if isinstance(run, AnnotationRun):
            first = index
            while first and not _precedes_base(runs[first - 1], run.inline):
                first -= 1
            _pair(context, run, runs[first:index], first > 1)


def _precedes_base(run: Run, ruby: Inline) -> bool:
    return isinstance(run, AnnotationRun) or run.text == "\n" or (isinstance(run, OpenRun) and run.inline is ruby)


def _pair(context: Context, annotation: AnnotationRun, base: list[Run], may_overhang: bool) -> None:
    letters = 0
    for index, run in enumerate(base):
        run.breaks_before = run.breaks_before and index == 0
        if isinstance(run, TextRun):
            run.stops, run.positions = [0, len(run.text)], [0.0, run.positions[-1]]
            annotation.base_width += run.width
            letters += 1 if run.text.isascii() else len(run.text)
    annotation.width = max(context.content_widths(annotation.box, None).maximum, annotation.base_width)
    excess = annotation.width - annotation.base_width
    if may_overhang:  # into the gaps that spreading the base leaves at its ends, by at most half a character
        annotation.overhang = snap(min(excess / (2 * max(letters, 1)), annotation.box.style.font_size / 2))


def layout_annotation(context: Context, run: AnnotationRun) -> BoxFragment:
    """Its rectangle is that of an inline box, whatever the height of its line."""
    fragment = context.layout(run.box, Constraints(run.width, None, width=run.width))
    strut = Strut(run.box.style)
    return fragment.stretched(strut.height, strut.ascent - (fragment.first_baseline or strut.ascent))
