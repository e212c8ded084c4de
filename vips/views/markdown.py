"""A page's text as CommonMark, with GitHub's tables. Nothing that the page says is taken for markup."""

import re
from itertools import groupby
from typing import Final, NamedTuple

import regex

from layoutlite import Gap, Node, Run, join_runs
from vips.analysis.content import Content
from vips.analysis.typography import BOLD, CODE_TAGS, HEADINGS
from vips.views.destinations import destination
from vips.views.numbering import item_numbers
from vips.views.tables import Grid, data_grid

ENTITY_START: Final = r"&(?=#?[A-Za-z0-9]+;)"
INLINE_MARKUP: Final = re.compile(rf"[\\`*\[\]<~|]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|{ENTITY_START}")
BLOCK_MARKUP: Final = re.compile(r"^(?:[0-9]+(?=[.)](?: |$))|(?=[-+=#>:]))")
"""Matches up to where a backslash keeps a line from starting a block."""
LINE_BREAK: Final = re.compile(r"[\r\n]+")
LANGUAGE: Final = re.compile(r"\blang(?:uage)?-([A-Za-z0-9+#-]+)")
LETTER: Final = regex.compile(r"[\p{L}\p{N}]")
BESIDE_EMPHASIS: Final = frozenset(" \n.,;:!?()\"'-")
DEEPEST: Final = 12
"""Lists and quotations nest no further, so that indentation stays in proportion to the text."""


class _Place(NamedTuple):
    """What the elements around some text make of it."""

    containers: tuple[Node, ...] = ()
    """Quotations and list items, outermost first."""
    leaf: Node | None = None
    """A heading, a listing or a table of data."""
    cell: Node | None = None
    link: str = ""
    mark: str = ""
    """A backtick for code, or the stars of its emphasis."""


def markdown(content: Content) -> str:
    """Headings, lists, links, emphasis, quotations, code and tables are kept. An article starts with its headline."""
    writer = _Writer(content.page.url or "")
    if content.headline is not None:
        writer.write((), [_heading(1, _escaped(content.headline.text))])
    for block in writer.blocks(content.runs):
        writer.write(writer.place_of(block[0]).containers, writer.lines(block))
    return "\n".join(writer.output)


class _Writer:
    def __init__(self, address: str) -> None:
        self._address = address
        self.output: list[str] = []
        self._places: dict[Node | None, _Place] = {None: _Place()}
        self._grids: dict[Node, Grid] = {}
        self._markers: dict[Node, str] = {}
        self._open: tuple[Node, ...] = ()

    def place_of(self, run: Run) -> _Place:
        return self._place(run.node.parent)

    def blocks(self, runs: list[Run]) -> list[list[Run]]:
        blocks: list[list[Run]] = []
        last = _Place()
        for run in runs:
            place = self.place_of(run)
            if not blocks or place.leaf is not last.leaf or (run.gap == Gap.PARAGRAPH and place.leaf is None):
                blocks.append([])
            blocks[-1].append(run)
            last = place
        return blocks

    def lines(self, runs: list[Run]) -> list[str]:
        leaf = self.place_of(runs[0]).leaf
        if leaf is None:
            lines = [line.strip() for line in LINE_BREAK.split(self._inline(runs))]
            lines = [BLOCK_MARKUP.sub(r"\g<0>\\", line) for line in lines if line]
            return [f"{line}\\" for line in lines[:-1]] + lines[-1:]
        if leaf.tag == "pre":
            return _listing(leaf, join_runs(runs))
        if leaf.tag in HEADINGS:
            return [_heading(int(leaf.tag[1]), self._inline(runs))]
        cells = groupby(runs, lambda run: self.place_of(run).cell)
        return _table(self._grids[leaf], {cell: _one_line(self._inline(list(texts))) for cell, texts in cells})

    def write(self, containers: tuple[Node, ...], lines: list[str]) -> None:
        if not lines:
            return
        shared = sum([old is new for old, new in zip(self._open, containers, strict=False)])
        markers = [self._marker(container) for container in containers]
        indents = [marker if marker == "> " else " " * len(marker) for marker in markers]
        if self.output and not self._continues_list(containers, shared):
            self.output.append("".join(indents[:shared]).rstrip())
        self.output.append("".join(indents[:shared] + markers[shared:]) + lines[0])
        indent = "".join(indents)
        self.output += [indent + line if line else indent.rstrip() for line in lines[1:]]
        self._open = containers

    def _continues_list(self, containers: tuple[Node, ...], shared: int) -> bool:
        """The next item of a list, or the first of a list in an item, needs no blank line before it."""
        if shared == len(containers) or containers[shared].tag != "li":
            return False
        if shared < len(self._open):
            return self._open[shared].parent is containers[shared].parent
        return shared > 0 and containers[shared - 1].tag == "li" and self._marker(containers[shared]) in ("- ", "1. ")

    def _marker(self, container: Node) -> str:
        if container.tag == "blockquote":
            return "> "
        parent = container.parent
        if container not in self._markers and parent is not None and parent.tag == "ol":
            self._markers |= {item: f"{number}. " for item, number in item_numbers(parent).items()}
        return self._markers.get(container, "- ")

    def _inline(self, runs: list[Run]) -> str:
        pieces = [""]
        for link, group in groupby(runs, lambda run: self.place_of(run).link):
            before, text, after = _trimmed(self._marked(list(group)))
            if link and text:
                text = f"[{_one_line(text)}]({link})"
                if not before and pieces[-1].endswith("!"):  # which would make an image of it
                    pieces[-1] = pieces[-1][:-1] + "\\!"
            pieces.append(before + text + after)
        return "".join(pieces)

    def _marked(self, runs: list[Run]) -> str:
        spans = [
            (mark, "".join([_gap(run) + run.text for run in group]))
            for mark, group in groupby(runs, lambda run: self.place_of(run).mark)
        ]
        pieces = [" "]
        for (mark, span), (_, following) in zip(spans, [*spans[1:], ("", " ")], strict=True):
            before, text, after = _trimmed(span)
            if text and mark == "`":
                text = _code(text)
            elif text:
                text = _emphasised(_escaped(text), mark, (before or pieces[-1])[-1], (after or following)[0])
            pieces.append(before + text + after)
        return "".join(pieces[1:])

    def _place(self, element: Node | None) -> _Place:
        if element is not None and element not in self._places:
            self._places[element] = self._place_inside(element, self._place(element.parent))
        return self._places[element]

    def _place_inside(self, element: Node, outer: _Place) -> _Place:
        tag = element.tag
        if tag == "a":
            outer = outer._replace(link=re.sub(ENTITY_START, "&amp;", destination(element, self._address)))
        if element.computed.display == "inline" or tag in CODE_TAGS:
            return outer._replace(mark=_mark(element, outer))
        if outer.leaf is not None:
            return outer._replace(cell=element) if tag in ("td", "th", "caption") else outer
        if tag == "table" and (grid := data_grid(element)) is not None:
            self._grids[element] = grid
        if tag in HEADINGS or tag == "pre" or element in self._grids:
            return outer._replace(leaf=element)
        is_container = tag == "blockquote" or (tag == "li" and "inline" not in element.computed.display)
        if is_container and len(outer.containers) < DEEPEST:
            return outer._replace(containers=(*outer.containers, element))
        return outer


def _mark(element: Node, outer: _Place) -> str:
    """Emphasis is a change of weight or slant within a block."""
    if element.tag in CODE_TAGS or outer.mark == "`":
        return "`"
    style, around = element.computed, (element.parent or element).computed
    is_strong = "**" in outer.mark or style.font_weight >= BOLD > around.font_weight
    is_slanted = len(outer.mark) % 2 == 1 or (style.font_style != "normal" and around.font_style == "normal")
    return "**" * is_strong + "*" * is_slanted


def _emphasised(text: str, stars: str, previous: str, following: str) -> str:
    """Stars that would not be read as emphasis (CommonMark §6.2) are left out."""
    opens = previous != "*" and (LETTER.match(text[0]) or previous in BESIDE_EMPHASIS)
    closes = LETTER.match(text[-1]) or following in BESIDE_EMPHASIS
    return stars + text + stars if opens and closes else text


def _table(grid: Grid, texts: dict[Node | None, str]) -> list[str]:
    """Given the Markdown of its cells. The first row is the head, which Markdown cannot do without."""
    rows = [[texts.get(cell, "") if cell else "" for cell in row] for row in grid.rows]
    rows = [row for row in rows if any(row)]
    lines = [line for caption in grid.captions if caption in texts for line in (f"Table: {texts[caption]}", "")]
    if not rows:
        return lines[:-1]
    width = max(map(len, rows))
    rows.insert(1, ["---"] * width)
    for row in rows:
        cells = [re.sub(r"(?<!\\)\|", r"\\|", text) for text in row]  # code spans are not escaped yet
        lines.append(f"| {' | '.join(cells + [''] * (width - len(row)))} |")
    return lines


def _listing(element: Node, text: str) -> list[str]:
    classes = " ".join([node.attributes.get("class", "") for node in [element, *element.children[:1]]])
    language = LANGUAGE.search(classes)
    fence = _fence(text, 3)
    return [fence + (language[1] if language else ""), *re.split(r"\r\n?|\n", text), fence]


def _code(text: str) -> str:
    fence, padding = _fence(text, 1), " " * ("`" in text)
    return f"{fence}{padding}{_one_line(text)}{padding}{fence}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *[len(ticks) + 1 for ticks in re.findall("`+", text)]])


def _heading(level: int, text: str) -> str:
    return "#" * level + " " + re.sub(r"(?<![^ ])#+$", r"\\\g<0>", _one_line(text))


def _escaped(text: str) -> str:
    return INLINE_MARKUP.sub(r"\\\g<0>", text)


def _one_line(text: str) -> str:
    return LINE_BREAK.sub(" ", text).strip()


def _gap(run: Run) -> str:
    return "" if run.gap == Gap.NONE else " " if run.gap == Gap.SPACE else "\n"


def _trimmed(text: str) -> tuple[str, str, str]:
    """Its leading white space, the rest, and its trailing white space."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    return text[:start], text[start:end], text[max(start, end) :]
