"""Choosing the text to keep: of an article, of a page that has none, or of a whole page."""

import re
from collections.abc import Callable
from typing import Final

from layoutlite import Gap
from vips.analysis.content.article import is_declared_article
from vips.analysis.content.furniture import (
    COMMENTS,
    EXTRA,
    FEWEST_ITEMS,
    FRAME,
    HEADER,
    HIDDEN,
    MOSTLY,
    is_links,
    is_main,
)
from vips.analysis.content.outline import LABEL_SIZE, Outline, Paragraph, Part

LABEL: Final = re.compile(
    r"(?i)[-–—\s]*(?:advert(?:isement)?|sponsored|loading|share(?: this)?|comments|anzeige|werbung|publici(?:té|dade?)"
    r"|реклама|إعلان|广告|広告|광고|スポンサーリンク)[-–—:.…\s]*"
)
"""What stands over a slot that a script would fill."""
SENTENCE: Final = 60
"""The size of a short one."""
LONGEST_BYLINE: Final = 30
"""The runs that may stand between a headline and its article."""
SHORTEST_LEAD: Final = 100
LONGEST_MENU_ITEM: Final = 20
CELLS_AND_ITEMS: Final = frozenset({"td", "th", "tr", "li", "dt", "dd", "pre"})


class Selection:
    """Some of the runs in one part of a page."""

    def __init__(self, outline: Outline, scope: Part) -> None:
        self.outline = outline
        self.scope = scope
        self.kept = [scope.start <= index < scope.end for index in range(len(outline.runs))]

    def has(self, span: Part | Paragraph) -> bool:
        return any(self.kept[span.start : span.end])

    def keep(self, span: Paragraph) -> None:
        self.kept[span.start : span.end] = [True] * (span.end - span.start)

    def drop(self, span: Part | Paragraph) -> None:
        self.kept[span.start : span.end] = [False] * (span.end - span.start)

    def drop_parts(self, is_stray: Callable[[Part], bool]) -> None:
        """But none that is most of the scope, whatever it is called."""
        stack = list(self.scope.children)
        while stack:
            part = stack.pop()
            is_bulk = 2 * part.size > self.scope.size and 2 * part.prose >= self.scope.prose
            if not is_bulk and is_stray(part):
                self.drop(part)
            else:
                stack += part.children

    def drop_paragraphs(self, is_stray: Callable[[Paragraph], bool]) -> None:
        for paragraph in self.outline.paragraphs_in(self.scope):
            if self.has(paragraph) and is_stray(paragraph):
                self.drop(paragraph)

    def drop_bare_headings(self) -> None:
        """Those whose whole section has been dropped."""
        next_rank = "h1"  # of what is kept next: the tag of a heading, or "text", which sorts after them
        has_lost_text = False
        for paragraph in reversed(self.outline.paragraphs_in(self.scope)):
            heading = paragraph.part.heading
            if not self.has(paragraph):
                has_lost_text = True
            elif heading is not None and next_rank <= heading.tag and has_lost_text and not paragraph.linked:
                self.drop(paragraph)
            else:
                next_rank, has_lost_text = "text" if heading is None else heading.tag, False


def select_article(outline: Outline, body: Part, headline: Part | None) -> Selection:
    selection = Selection(outline, body)
    opening = _opening(outline, body)
    selection.drop_parts(lambda part: part is headline or _is_stray_in_article(outline, part, opening))
    selection.drop_paragraphs(lambda paragraph: _is_label(outline, paragraph) or _points_away(outline, paragraph))
    selection.drop_bare_headings()
    for paragraph in _lead(outline, body, headline):
        selection.keep(paragraph)
    return selection


def select_unframed(outline: Outline) -> Selection:
    """On a page without an article, teasers and captions are the content. Only the site's frame is left out."""
    landmarks = [part for part in outline.parts.values() if is_main(part) and 4 * part.size > outline.root.size]
    scope = landmarks[0] if landmarks else outline.root
    selection = Selection(outline, scope)
    opening = 0 if landmarks else _opening(outline, scope)
    selection.drop_parts(
        lambda part: (
            part.kind in (FRAME, COMMENTS, HIDDEN)
            or (part.kind == HEADER and part.start < opening and part.linked > 0)
            or _is_menu(part)
        )
    )
    seen: set[str] = set()
    selection.drop_paragraphs(lambda paragraph: _is_label(outline, paragraph) or _repeats(outline, paragraph, seen))
    selection.drop_bare_headings()
    return selection


def select_all(outline: Outline) -> Selection:
    selection = Selection(outline, outline.root)
    selection.drop_parts(lambda part: part.kind == HIDDEN)
    return selection


def _lead(outline: Outline, body: Part, headline: Part | None) -> list[Paragraph]:
    """Opening paragraphs that stand with the headline, as in a manual. In a news article they only sum it up."""
    if headline is None or body.start - headline.end > LONGEST_BYLINE or is_declared_article(outline.page):
        return []
    between = dict.fromkeys(outline.paragraph_of[headline.end : body.start])
    return [one for one in between if one.prose > SHORTEST_LEAD and one.part.tag == "p" and _is_plain(one.part, body)]


def _is_plain(part: Part | None, body: Part) -> bool:
    """Whether it is in no furniture but a header, or what the body is in too."""
    while part is not None and not part.holds(body):
        if part.kind not in ("", HEADER) or part.tag == "figure":
            return False
        part = part.parent
    return True


def _opening(outline: Outline, scope: Part) -> int:
    """The run after the one that starts the first sentence. Headers that start before it head the whole scope."""
    sentences = (paragraph for paragraph in outline.paragraphs_in(scope) if paragraph.size > SENTENCE)
    return next((paragraph.start + 1 for paragraph in sentences if paragraph.part.heading is None), scope.end)


def _is_stray_in_article(outline: Outline, part: Part, opening: int) -> bool:
    if part.kind == HEADER:
        return part.start < opening
    is_in_sentence = part.block is not part and outline.paragraph_of[part.start].size > part.size + SENTENCE
    if part.kind == EXTRA:
        is_embedded_post = part.inset > MOSTLY * part.size and part.linked > 0 and not is_links(part)
        return not is_embedded_post and not (is_in_sentence and part.size < SENTENCE)
    if part.kind:
        return True
    if part.tag == "figure":
        return not part.inset
    if not is_links(part) or part.tag in CELLS_AND_ITEMS or part.tag == "p":
        return False
    if is_in_sentence:  # a card that opens under the pointer: links with no words between them
        return part.linked == part.size and sum([child.tag == "a" for child in part.children]) >= FEWEST_ITEMS
    return part.block is part and not outline.is_one_paragraph(part)


def _is_menu(part: Part) -> bool:
    """Links with short labels, where those to stories have long ones."""
    items = len(part.children)
    return items >= FEWEST_ITEMS and is_links(part) and part.size < LONGEST_MENU_ITEM * items and part.tag != "tr"


def _is_label(outline: Outline, paragraph: Paragraph) -> bool:
    return paragraph.size < LABEL_SIZE and LABEL.fullmatch(outline.text_of(paragraph)) is not None


def _points_away(outline: Outline, paragraph: Paragraph) -> bool:
    """A link on its own, or after a label such as "Read more:". An address that is spelled out is content."""
    part = paragraph.part
    if 2 * paragraph.linked <= paragraph.size or part.block.tag in CELLS_AND_ITEMS:
        return False
    text = outline.text_of(paragraph)
    if "://" in text or "www." in text:
        return False
    if paragraph.linked > 0.9 * paragraph.size:
        return True
    first, last = paragraph.start, paragraph.end - 1
    has_label = outline.runs[first].text.endswith((":", "：")) or outline.runs[first + 1].gap == Gap.LINE
    return has_label and not outline.part_of[first].in_link and outline.part_of[last].in_link


def _repeats(outline: Outline, paragraph: Paragraph, seen: set[str]) -> bool:
    """A teaser that is shown twice, as in a carousel's copies. A new one is added to `seen`."""
    if paragraph.size < LABEL_SIZE:
        return False
    text = outline.text_of(paragraph)
    is_repeat = text in seen
    seen.add(text)
    return is_repeat
