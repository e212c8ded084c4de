"""Hypothesis strategies for styles and documents. They shrink towards fewer elements, declarations and pixels."""

from collections.abc import Collection, Mapping
from itertools import product
from typing import Final

from layoutlite.errors import MissingExtraError
from layoutlite.testing.markup import Document, Element

try:
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise MissingExtraError.of("layoutlite.testing.strategies", "testing") from error

Properties = Mapping[str, st.SearchStrategy[str]]
"""The values to draw for each CSS property."""

FEATURES: Final = ("inline", "float", "position", "flex", "grid", "table")
"""What a document may have besides blocks and text."""
SIDES: Final = ("top", "right", "bottom", "left")
WORDS: Final = ("a", "to", "the", "mill", "river", "harvest", "well-known", "neighbourhood")


def pixels(low: int = 0, high: int = 200) -> st.SearchStrategy[str]:
    return st.integers(low, high).map("{}px".format)


def lengths(low: int = 0, high: int = 200) -> st.SearchStrategy[str]:
    """Pixels in this range, or a percentage."""
    return pixels(low, high) | keywords("50% 100% 25% 10%")


def keywords(names: str) -> st.SearchStrategy[str]:
    """One of these space-separated values; it shrinks towards the first."""
    return st.sampled_from(names.split())


def texts(max_words: int = 8) -> st.SearchStrategy[str]:
    return st.lists(st.sampled_from(WORDS), min_size=1, max_size=max_words).map(" ".join)


def viewports(min_width: int = 320, max_width: int = 1920) -> st.SearchStrategy[tuple[int, int]]:
    """It shrinks towards the narrowest and lowest."""
    return st.tuples(st.integers(min_width, max_width), st.integers(480, 1200))


def track_lists(max_tracks: int = 3) -> st.SearchStrategy[str]:
    """Values of `grid-template-columns` and `grid-template-rows`."""
    flexible = keywords("1fr 2fr auto min-content max-content")
    ranges = st.builds("minmax({}, {})".format, pixels(0, 80), flexible | pixels())
    track = lengths() | flexible | ranges | pixels().map("fit-content({})".format)
    return st.lists(track, min_size=1, max_size=max_tracks).map(" ".join)


_CONTENT_SIZES: Final = keywords("min-content max-content fit-content")
_SELF_ALIGNMENTS: Final = keywords("start end center stretch baseline")
_DISTRIBUTIONS: Final = keywords("start end center space-between space-around space-evenly")
_GRID_LINES: Final = st.sampled_from(["1", "2", "3", "span 2", "1 / -1", "2 / span 2"])
_GAPS: Final[Properties] = {"column-gap": pixels(0, 20), "row-gap": pixels(0, 20)}

EDGES: Final[Properties] = {
    **{f"margin-{side}": pixels(-20, 40) | keywords("auto 10%") for side in SIDES},
    **{f"padding-{side}": pixels(0, 20) for side in SIDES},
    "border": pixels(1, 8).map("{} solid".format),
}
SIZES: Final[Properties] = {
    "width": lengths() | _CONTENT_SIZES,
    "height": lengths(0, 100),
    "min-width": lengths(),
    "max-width": lengths() | _CONTENT_SIZES,
    "min-height": pixels(0, 100),
    "max-height": lengths(0, 100),
    "box-sizing": keywords("border-box"),
    "aspect-ratio": keywords("1 2 1/2"),
    "overflow": keywords("hidden"),
}
TEXT: Final[Properties] = {
    "font-size": pixels(8, 32),
    "line-height": pixels(0, 40),
    "text-align": keywords("right center justify"),
    "text-indent": pixels(0, 30),
    "white-space": keywords("nowrap pre-wrap"),
    "overflow-wrap": keywords("anywhere break-word"),
}
INLINE: Final[Properties] = {
    "vertical-align": keywords("top bottom middle text-top super"),
    "display": keywords("inline-block"),
}
FLOAT: Final[Properties] = {"float": keywords("left right"), "clear": keywords("both left right")}
INSETS: Final[Properties] = dict.fromkeys(SIDES, lengths(-20, 40))
FLEX_CONTAINER: Final[Properties] = {
    "flex-direction": keywords("column row-reverse column-reverse"),
    "flex-wrap": keywords("wrap wrap-reverse"),
    "justify-content": _DISTRIBUTIONS,
    "align-content": _DISTRIBUTIONS,
    "align-items": _SELF_ALIGNMENTS,
    **_GAPS,
}
FLEX_ITEM: Final[Properties] = {
    "flex-grow": keywords("1 2 0.5"),
    "flex-shrink": keywords("0 2"),
    "flex-basis": lengths(),
    "align-self": _SELF_ALIGNMENTS,
    "order": keywords("1 -1"),
}
GRID_CONTAINER: Final[Properties] = {
    "grid-template-columns": track_lists(),
    "grid-template-rows": track_lists(),
    "grid-auto-flow": keywords("column dense"),
    "justify-content": _DISTRIBUTIONS,
    "align-content": _DISTRIBUTIONS,
    "align-items": _SELF_ALIGNMENTS,
    **_GAPS,
}
GRID_ITEM: Final[Properties] = {
    "grid-column": _GRID_LINES,
    "grid-row": _GRID_LINES,
    "justify-self": keywords("start end center"),
    "align-self": _SELF_ALIGNMENTS,
}
TABLE: Final[Properties] = {
    "width": lengths(0, 400),
    "height": pixels(),
    "table-layout": keywords("fixed"),
    "border-spacing": pixels(0, 10),
    "border-collapse": keywords("collapse"),
    "border": EDGES["border"],
}
CELL: Final[Properties] = {
    "width": lengths(),
    "height": pixels(0, 100),
    "padding": pixels(0, 10),
    "border": EDGES["border"],
    "vertical-align": keywords("top bottom baseline"),
}


def styles(*groups: Properties, max_size: int = 3) -> st.SearchStrategy[dict[str, str]]:
    """Up to so many declarations from each group of properties; by default from `SIZES`, `EDGES` and `TEXT`."""
    drawn = [st.lists(_declarations(group), max_size=max_size) for group in groups or (SIZES, EDGES, TEXT)]
    return st.tuples(*drawn).map(lambda lists: {name: value for pairs in lists for name, value in pairs})


def _declarations(group: Properties) -> st.SearchStrategy[tuple[str, str]]:
    return st.one_of([st.tuples(st.just(name), values) for name, values in group.items()])


_TEXTS: Final = texts()
_TABLE_STYLES: Final = styles(TABLE)
_CELL_STYLES: Final = styles(CELL, max_size=2)


@st.composite
def tables(
    draw: st.DrawFn, contents: st.SearchStrategy[Element | str] = _TEXTS, max_size: int = 3, spans: bool = True
) -> Element:
    """A table of up to so many rows and columns, each slot of which is covered by exactly one cell."""
    height, width = draw(st.integers(1, max_size)), draw(st.integers(1, max_size))
    free = set(product(range(height), range(width)))
    rows: list[list[Element]] = [[] for _ in range(height)]
    for row, column in sorted(free):
        if (row, column) not in free:
            continue
        across = 2 if spans and (row, column + 1) in free and draw(st.booleans()) else 1
        down = 2 if spans and row + 1 < height and draw(st.booleans()) else 1
        free -= set(product(range(row, row + down), range(column, column + across)))
        attributes = {name: str(span) for name, span in (("colspan", across), ("rowspan", down)) if span > 1}
        rows[row].append(Element("td", draw(_CELL_STYLES), draw(st.lists(contents, max_size=1)), attributes))
    return Element("table", draw(_TABLE_STYLES), [Element("tr", {}, cells) for cells in rows])


def documents(
    features: Collection[str] = FEATURES, max_depth: int = 3, max_children: int = 3
) -> st.SearchStrategy[Document]:
    """Documents of blocks and text, and of the given `FEATURES`."""
    return elements(features, max_depth, max_children).map(Document)


def elements(
    features: Collection[str] = FEATURES, max_depth: int = 3, max_children: int = 3
) -> st.SearchStrategy[Element]:
    """The trees that `documents` holds."""
    if unknown := [feature for feature in features if feature not in FEATURES]:
        raise ValueError(f"features must be among {', '.join(FEATURES)}, not {unknown[0]!r}")
    if max_depth < 1:
        raise ValueError(f"max_depth must be at least 1, not {max_depth}")
    containers = ["block", "block", *[kind for kind in ("flex", "grid", "table", "inline") if kind in features]]
    leaves = ["image", "break"] if "inline" in features else []
    placements = ["static", "static", "static"]
    placements += ["float", "float"] if "float" in features else []
    placements += ["relative", "absolute"] if "position" in features else []
    root_kind, any_kind = st.sampled_from(containers), st.sampled_from(containers + leaves)
    any_placement = st.sampled_from(placements)

    # One function draws every level, which lets the shrinker replace an element by one of its descendants.
    @st.composite
    def element(draw: st.DrawFn, depth: int, parent: str) -> Element:
        kind = draw(root_kind if depth == max_depth else any_kind)
        if kind == "break":
            return Element("br")
        if kind == "table":
            return draw(tables(child[depth - 1, kind], max_size=2))
        style = draw(_STYLES[kind]) | draw(_PLACEMENT_STYLES[draw(any_placement)])
        style |= draw(_ITEM_STYLES.get(parent, _NO_STYLE))
        if kind == "image":
            return Element("svg", style, (), {"width": "40", "height": "20", "viewBox": "0 0 2 1"})
        return Element("span" if kind == "inline" else "div", style, draw(children(depth - 1, kind)))

    @st.composite
    def text_or_element(draw: st.DrawFn, depth: int, parent: str) -> Element | str:
        return draw(element(depth, parent)) if depth and draw(st.integers(0, 3)) else draw(_TEXTS)

    def children(depth: int, parent: str) -> st.SearchStrategy[list[Element | str]]:
        """Left to itself Hypothesis draws short lists, and most documents would be one element."""
        some = st.lists(child[depth, parent], max_size=max_children if depth else 1)
        several = st.lists(child[depth, parent], min_size=min(2, max_children), max_size=max_children)
        return some | several if depth else some

    child = {key: text_or_element(*key) for key in product(range(max_depth), containers)}
    return element(max_depth, "block")


def _having(name: str, value: str, *groups: Properties) -> st.SearchStrategy[dict[str, str]]:
    return styles(*groups, max_size=2).map(lambda style: {name: value, **style})


_NO_STYLE: Final = st.builds(dict[str, str])
_STYLES: Final = {
    "block": styles(SIZES, {**EDGES, **TEXT}, max_size=2),
    "inline": styles(INLINE, {**EDGES, **TEXT}, max_size=2),
    "image": styles(SIZES, {**EDGES, **INLINE}, max_size=2),
    "flex": _having("display", "flex", FLEX_CONTAINER, {**SIZES, **EDGES}),
    "grid": _having("display", "grid", GRID_CONTAINER, {**SIZES, **EDGES}),
}
_PLACEMENT_STYLES: Final = {
    "static": _NO_STYLE,
    "float": styles(FLOAT, max_size=2),
    "relative": _having("position", "relative", INSETS),
    "absolute": _having("position", "absolute", INSETS),
}
_ITEM_STYLES: Final = {"flex": styles(FLEX_ITEM, max_size=2), "grid": styles(GRID_ITEM, max_size=2)}
