"""A page as lines of text, each of which knows its block."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, pairwise
from typing import Final
from weakref import proxy

from layoutlite import Gap, Node, Page, Run, join_runs, read_runs
from vips.analysis.places import Places
from vips.block import Block, segment

QUOTING_TAGS: Final = frozenset({"blockquote", "q", "figcaption", "dialog", "label", "button"})
QUOTING_NAMES: Final = re.compile(
    r"(?<![a-z])(?:testimon|reviews?\b|comments?\b|cookie|consent|gdpr|faq)", re.IGNORECASE
)
NEAR_ANCESTORS: Final = 6
"""A class further up than this is that of a whole page, such as `comments-open`."""


class Line:
    """The text of a paragraph, a heading or the like."""

    def __init__(self, runs: list[Run], page: "PageText") -> None:
        self.runs = runs
        self.text = " ".join(join_runs(runs).split())
        self.length = self.text.count(" ") + 1
        """In words."""
        self._page: PageText = proxy(page)  # which holds its lines

    @cached_property
    def ancestors(self) -> list[Node]:
        """Those of its longest run."""
        return list(self._longest.ancestors())

    @cached_property
    def block(self) -> Block:
        return self._page.places.leaf_of(self._longest) or self._page.root

    @cached_property
    def is_link(self) -> bool:
        """Whether most of it is the text of links to other pages."""
        linked = sum(len(run.text) for run in self.runs if leads_away(run))
        return 2 * linked > len(self.text)

    @property
    def list_node(self) -> Node | None:
        """The list that it is an item of."""
        return next((node.parent for node in self.ancestors[:3] if node.tag == "li"), None)

    @property
    def is_quoted(self) -> bool:
        """Whether it stands where others speak, or where the site speaks of something else than itself."""
        near = [node for node in self.ancestors[:NEAR_ANCESTORS] if node.tag not in ("body", "html")]
        names = " ".join(node.attributes.get(name, "") for node in near for name in ("class", "id"))
        return any(node.tag in QUOTING_TAGS for node in near) or bool(QUOTING_NAMES.search(names))

    @property
    def is_teaser(self) -> bool:
        """Whether it is in one of several articles, as the posts on a front page are."""
        article = next((node for node in self.ancestors if node.tag == "article"), None)
        return article is not None and any(self._page.articles_in[outer] > 1 for outer in _holders(article))

    @property
    def _longest(self) -> Node:
        return max(self.runs, key=lambda run: len(run.text)).node


class PageText:
    """What a record reads of a page. Blocks are made only when a line is asked for its own."""

    def __init__(self, page: Page, root: Block | None = None) -> None:
        self.page = page.revealed()
        self._root = root
        self.elements: dict[str, list[Node]] = {tag: [] for tag in ("a", "area", "meta", "link", "script", "article")}
        for node in self.page.nodes():
            if node.tag in self.elements:
                self.elements[node.tag].append(node)
        self.articles_in = Counter(outer for article in self.elements["article"] for outer in _holders(article))

    @cached_property
    def lines(self) -> list[Line]:
        runs = read_runs([self.page.root])
        starts = [index for index, run in enumerate(runs) if not index or run.gap >= Gap.LINE]
        lines = [Line(runs[start:end], self) for start, end in pairwise([*starts, len(runs)])]
        return [line for line in lines if line.text]  # a listing may hold nothing but white space

    @cached_property
    def root(self) -> Block:
        return self._root or segment(self.page)

    @cached_property
    def places(self) -> Places:
        return Places(self.root)

    def meta(self, name: str) -> str:
        """The first content of a `meta` with a name, a property or an `http-equiv`."""
        for node in self.elements["meta"]:
            attributes = node.attributes
            is_it = any(attributes.get(key, "").lower() == name for key in ("name", "property", "http-equiv"))
            if is_it and (content := " ".join(attributes.get("content", "").split())):
                return content
        return ""

    def links(self) -> Iterator[tuple[Node, str]]:
        """Each with its label. Those of a closed menu count, since a reader can open it."""
        for link in (*self.elements["a"], *self.elements["area"]):
            if "href" in link.attributes:
                parts = [node.text if node.tag == "#text" else node.attributes.get("alt", "") for node in link.walk()]
                yield link, " ".join(" ".join(parts).split()) or link.attributes.get("title", "")


def _holders(article: Node) -> Iterator[Node]:
    """Its parent, and the next, since each card of a list may have a wrapper."""
    return islice(article.ancestors(), 2)


def leads_away(run: Run) -> bool:
    links = (node for node in run.node.ancestors() if node.tag == "a")
    return any(not link.attributes.get("href", "#").startswith(("#", "mailto:", "tel:")) for link in links)
