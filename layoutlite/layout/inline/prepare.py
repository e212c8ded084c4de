"""The work on a paragraph that is done once, whatever widths it is laid out at."""

from layoutlite.boxes.tree import InlineContainer
from layoutlite.layout.context import Context
from layoutlite.layout.inline.collapse import collect_runs
from layoutlite.layout.inline.reorder import assign_levels
from layoutlite.layout.inline.ruby import pair_annotations
from layoutlite.layout.inline.runs import Paragraph
from layoutlite.layout.inline.segment import segment


def prepare(context: Context, box: InlineContainer) -> Paragraph:
    paragraph = context.prepared.get(box)
    if not isinstance(paragraph, Paragraph):
        paragraph = context.prepared[box] = collect_runs(box)
        assign_levels(paragraph)
        segment(paragraph.runs)
        if paragraph.has_ruby:
            pair_annotations(context, paragraph.runs)
    return paragraph
