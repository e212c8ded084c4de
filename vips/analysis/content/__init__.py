"""The main text of a page."""

from functools import cached_property
from itertools import accumulate

from layoutlite import Gap, Node, Page, Run, join_runs
from layoutlite.garbage import collection_paused
from vips.analysis.content.article import find_article, find_headline
from vips.analysis.content.furniture import mark_furniture
from vips.analysis.content.outline import Outline, Part
from vips.analysis.content.pruning import Selection, select_all, select_article, select_unframed


class Content:
    """A choice among the visible text of a page."""

    def __init__(self, selection: Selection, headline: Part | None = None, is_article: bool = False) -> None:
        self._selection = selection
        self.page = selection.outline.page
        """What its nodes belong to: the page as `revealed` gives it."""
        self.is_article = is_article
        """Whether it is one body of running text, as opposed to all that a front page or the like offers."""
        self.headline = None if headline is None else headline.node
        """The heading of an article, which is no part of its text."""

    @cached_property
    def runs(self) -> list[Run]:
        """In reading order. Each stays apart from the one before, if anything between them was left out."""
        runs = []
        gap = Gap.NONE
        for run, is_kept in zip(self._selection.outline.runs, self._selection.kept, strict=True):
            if is_kept:
                runs.append(run if gap <= run.gap else Run(run.node, run.text, gap))
            gap = Gap.NONE if is_kept else max(gap, run.gap)
        return runs

    @cached_property
    def text(self) -> str:
        """With a line for each paragraph."""
        return join_runs(self.runs)

    @cached_property
    def nodes(self) -> list[Node]:
        """The outermost nodes that hold its text and no other, in reading order."""
        outline, kept = self._selection.outline, self._selection.kept
        dropped_before = [0, *accumulate([not is_kept for is_kept in kept])]
        nodes = []
        index = 0
        while index < len(kept):
            node, end = outline.runs[index].node, index + 1
            part: Part | None = outline.part_of[index]
            while part is not None and dropped_before[part.start] == dropped_before[part.end]:
                node, end = part.node, part.end
                part = None if part is self._selection.scope else part.parent
            if kept[index]:
                nodes.append(node)
            index = end
        return nodes


@collection_paused()
def main_content(page: Page) -> Content:
    """A page's article; or, if it has none, all but the menus, side bars and notices around its content."""
    outline = _marked_outline(page)
    headline = find_headline(outline)
    body = find_article(outline, headline)
    if body is not None and any((article := select_article(outline, body, headline)).kept):
        is_apart = headline is not None and headline.start < body.end and not article.has(headline)
        return Content(article, headline if is_apart else None, is_article=True)
    unframed = select_unframed(outline)
    return Content(unframed if any(unframed.kept) else select_all(outline))


@collection_paused()
def all_content(page: Page) -> Content:
    """All the visible text of a page, less what a missing stylesheet would have hidden."""
    return Content(select_all(_marked_outline(page)))


def main_text(page: Page) -> str:
    """The text of `main_content`: in reading order, with a line for each paragraph."""
    return main_content(page).text


def _marked_outline(page: Page) -> Outline:
    outline = Outline(page.revealed())
    mark_furniture(outline)
    return outline
