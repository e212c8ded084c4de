"""Flexible sizes add up to their container (css-flexbox §9.7, css-grid §12.7)."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from layoutlite.testing.strategies import keywords, pixels, styles
from tests.properties.boxes import div, margin_box, near, render_content

gaps = st.integers(0, 10)
rooms = st.integers(300, 600)
factors = st.integers(1, 4)
BOUNDED = {"min-width": pixels(0, 40), "max-width": pixels(0, 100), "margin": pixels(0, 5), "padding": pixels(0, 5)}


def assert_fill(spans, start, end, gap):
    """The spans follow each other from start to end, a gap apart."""
    spans = sorted(spans)
    assert (spans[0][0], spans[-1][1]) == near((start, end))
    for (_, before), (after, _) in pairwise(spans):
        assert after - before == near(gap)


def span_of(rect, is_across):
    return (rect.left, rect.right) if is_across else (rect.top, rect.bottom)


def container(room, gap, style, items):
    return render_content(div({**style, "width": f"{room}px", "height": f"{room}px", "gap": f"{gap}px"}, *items))


@given(
    rooms,
    gaps,
    keywords("row row-reverse column column-reverse"),
    st.lists(st.tuples(factors, factors, pixels(0, 400), styles(BOUNDED)), max_size=4),
)
def test_flex_items_fill_their_line_if_one_of_them_is_free_to(room, gap, direction, bounded):
    items = [div({"flex": f"{grow} {shrink} {basis}", **style}) for grow, shrink, basis, style in bounded]
    flexbox = container(room, gap, {"display": "flex", "flex-direction": direction}, [div({"flex": "1 50px"}), *items])
    is_row = direction.startswith("row")
    assert_fill([span_of(margin_box(item), is_row) for item in flexbox.children], *span_of(flexbox.rect, is_row), gap)


@given(rooms, gaps, st.lists(st.tuples(factors, st.integers(1, 300)), min_size=1, max_size=4))
def test_flex_items_grow_by_their_factor_and_shrink_by_their_size(room, gap, items):
    flexbox = container(room, gap, {"display": "flex"}, [div({"flex": f"{grow} 1 {base}px"}) for grow, base in items])
    free = room - gap * (len(items) - 1) - sum(base for _, base in items)
    weights = [grow if free > 0 else base for grow, base in items]
    expected = [base + free * weight / sum(weights) for (_, base), weight in zip(items, weights, strict=True)]
    assert [item.rect.width for item in flexbox.children] == near(expected)


fractions = factors.map("{}fr".format)
tracks = pixels(0, 50) | fractions | keywords("10% auto") | st.builds("minmax({}, {})".format, pixels(0, 60), fractions)


@given(rooms, gaps, st.booleans(), st.lists(tracks, max_size=4).flatmap(lambda some: st.permutations([*some, "1fr"])))
def test_grid_tracks_fill_their_container_and_every_fr_is_the_same(room, gap, is_across, sizes):
    template = "grid-template-columns" if is_across else "grid-template-rows"
    grid = container(room, gap, {"display": "grid", template: " ".join(sizes)}, [div({})] * len(sizes))
    spans = [span_of(item.rect, is_across) for item in grid.children]
    assert_fill(spans, *span_of(grid.rect, is_across), gap)
    used = [(size, end - start) for size, (start, end) in zip(sizes, spans, strict=True)]
    for size, length in used:
        if size.endswith("fr"):
            assert length == near(int(size[:-2]) * dict(used)["1fr"])
        elif size.endswith("px"):
            assert length == int(size[:-2])
