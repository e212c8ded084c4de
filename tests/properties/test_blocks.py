"""The width equation (CSS 2.1 §10.3.3, §10.4) and collapsing margins (§8.3.1)."""

from hypothesis import given
from hypothesis import strategies as st

from layoutlite.testing.strategies import EDGES, keywords, lengths, pixels, styles
from tests.properties.boxes import content_box, div, near, render_content

MARGINS = st.just("auto") | lengths(-20, 60)
WIDTHS = st.fixed_dictionaries(
    {"width": st.just("auto") | lengths(), "margin-left": MARGINS, "margin-right": MARGINS},
    optional={"min-width": lengths(), "max-width": lengths(), "box-sizing": keywords("border-box")},
)
INSETS = {"padding-left": pixels(0, 20), "padding-right": pixels(0, 20), "border": EDGES["border"]}
margins = st.integers(-30, 30)
margin_lists = st.lists(margins, min_size=1, max_size=3)


@given(st.integers(0, 400), keywords("ltr rtl"), WIDTHS, styles(INSETS))
def test_margins_borders_padding_and_width_add_up_to_the_containing_block(room, direction, style, insets):
    def length(name, otherwise=0):
        value = style.get(name, "auto")
        if value == "auto":
            return otherwise
        return room * float(value[:-1]) / 100 if value.endswith("%") else float(value[:-2])

    container = render_content(div({"width": f"{room}px", "direction": direction}, div(style | insets)))
    (box,) = container.children
    inset = box.rect.width - content_box(box).width
    outside = 0 if "box-sizing" in style else inset
    filling = room - length("margin-left") - length("margin-right") - outside
    width = max(min(length("width", filling), length("max-width", 1e6)), length("min-width")) + outside
    assert box.rect.width == near(max(width, inset))

    gaps = {"margin-left": box.rect.left - container.rect.left, "margin-right": container.rect.right - box.rect.right}
    start, end = list(gaps)[:: 1 if direction == "ltr" else -1]
    free = room - box.rect.width - length(start) - length(end)
    if style[start] != "auto" or free < 0:
        assert gaps[start] == near(length(start))
    else:
        assert gaps[end] == near(gaps[start] if style[end] == "auto" else length(end))


def nested(side, margins):
    """A box of some height in wrappers, each with one of these margins, the innermost first."""
    box = div({"height": "10px", f"margin-{side}": f"{margins[0]}px"})
    for margin in margins[1:]:
        box = div({f"margin-{side}": f"{margin}px"}, box)
    return box


def collapsed(margins):
    return max(0, *margins) + min(0, *margins)


@given(margin_lists, st.lists(st.tuples(margins, margins), max_size=2), margin_lists)
def test_adjoining_margins_collapse_to_the_largest_plus_the_most_negative(above, empties, below):
    between = [div({"margin": f"{top}px 0 {bottom}px"}) for top, bottom in empties]
    first, *_, last = render_content(div({}, nested("bottom", above), *between, nested("top", below))).children
    adjoining = above + [margin for pair in empties for margin in pair] + below
    assert last.rect.top - first.rect.bottom == collapsed(adjoining)


@given(
    st.sampled_from([{"padding": "1px"}, {"border": "1px solid"}, {"display": "flow-root"}, {"overflow": "hidden"}]),
    st.tuples(margins, margins),
    margin_lists,
    margin_lists,
)
def test_padding_borders_and_formatting_contexts_keep_margins_inside(barrier, own, top, bottom):
    style = {"margin": "{}px 0 {}px".format(*own), **barrier}
    parent = render_content(div(style, nested("top", top), div({"height": "60px"}), nested("bottom", bottom)))
    first, _, last = parent.children
    assert first.rect.top - content_box(parent).top == collapsed(top)
    assert content_box(parent).bottom - last.rect.bottom == collapsed(bottom)
