"""The graph of the links between pages, or between their domains."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from layoutlite import Page
from layoutlite.archives import canonical_url
from vips.analysis.links.domains import registrable_domain
from vips.analysis.links.page import links

Level = Literal["pages", "domains"]


class Edge(NamedTuple):
    source: str
    target: str
    weight: int
    """The number of links."""


class Graph(NamedTuple):
    level: Level
    nodes: dict[str, bool]
    """In order of name, each with whether it is among the pages given, or is the domain of one."""
    edges: list[Edge]
    rendering: object = None
    """The versions and settings that its first page was rendered with."""


def link_graph(
    pages: Iterable[Page],
    level: Level = "pages",
    *,
    roles: str | Collection[str] = (),
    regions: str | Collection[str] = (),
) -> Graph:
    """Who links to whom, and how often. URLs that an archive takes for one page are one node.

    A page without a URL, or without a domain at that level, is left out.
    """
    if level not in ("pages", "domains"):
        raise ValueError(f'level must be "pages" or "domains", not {level!r}')
    sources: dict[str, None] = {}
    counts: Counter[tuple[str, str]] = Counter()
    rendering = None
    for page in pages:
        rendering = rendering or page.summary()["rendering"]
        source = page.url if level == "pages" else registrable_domain(page.url or "")
        if source:
            sources[source] = None
            for link in links(page, roles=roles, regions=regions):
                if target := link.url if level == "pages" else link.domain:
                    counts[source, target] += 1
    every = dict.fromkeys([*sources, *[target for _, target in counts]])
    names = _first_spellings(every) if level == "pages" else {name: name for name in every}
    weights: Counter[tuple[str, str]] = Counter()
    for (source, target), count in counts.items():
        weights[names[source], names[target]] += count
    nodes = {name: name in sources for name in sorted(set(names.values()))}
    return Graph(level, nodes, [Edge(*pair, weight) for pair, weight in sorted(weights.items())], rendering)


def _first_spellings(urls: Iterable[str]) -> dict[str, str]:
    first: dict[str, str] = {}
    return {url: first.setdefault(canonical_url(url), url) for url in urls}
