"""The nine rules that place a float (CSS 2.1 §9.5.1), and `clear` (§9.5.2).

Each rule is stated for left floats. A right float is checked in the mirror image of its page.
"""

from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from layoutlite import Rect
from layoutlite.testing import Element
from tests.properties.boxes import content_box, div, margin_box, render_content

sizes = st.sampled_from([10, 20, 30, 50, 70, 110])
floats = st.builds(
    lambda side, width, height, extra: div({"float": side, "width": f"{width}px", "height": f"{height}px", **extra}),
    st.sampled_from(["left", "right"]),
    sizes,
    sizes,
    st.sampled_from([{}, {}, {}, {}, {"margin": "1px 2px 3px 4px"}, {"clear": "left"}, {"clear": "right"}]),
)
# A word's top is that of its line.
words = sizes.map(
    lambda width: Element("span", {"display": "inline-block", "vertical-align": "top", "width": f"{width}px"}, ["a"])
)
spacers = sizes.map(lambda height: div({"height": f"{height}px"}))


def scenes(*kinds):
    leaves = st.sampled_from([floats, *kinds]).flatmap(lambda kind: kind)  # floats twice as often as the others
    contents = st.lists(leaves, min_size=2, max_size=6)
    inner = st.builds(lambda padding, items: div({"padding": f"{padding}px"}, *items), st.integers(0, 20), contents)
    return st.builds(
        lambda width, before, nested, after: div({"width": f"{width}px"}, *before, *nested, *after),
        st.sampled_from([100, 60, 150]),
        contents,
        st.lists(inner, max_size=1),
        st.lists(leaves, max_size=2),
    )


with_lines = scenes(floats, words, spacers)
without_lines = scenes(floats, spacers)


class Float(NamedTuple):
    """A float as a left one, with what precedes it in the source. The rectangles of floats are margin boxes."""

    box: Rect
    container: Rect
    same_side: list[Rect]
    other_side: list[Rect]
    cleared: list[Rect]
    blocks: list[Rect]
    sibling_blocks: list[Rect]
    words: list[Rect]

    def edge_at(self, y):
        """How far the container and the earlier left floats reach at a height."""
        return max([self.container.left, *[other.right for other in self.same_side if other.top <= y < other.bottom]])

    def fits_at(self, y):
        edges = [other.left for other in self.other_side if other.top <= y < other.bottom]
        left, right = self.edge_at(y), min([self.container.right, *edges])
        return left + self.box.width <= right or (left, right) == (self.container.left, self.container.right)


def placed_floats(scene):
    nodes = [node for node in render_content(scene).walk() if node.tag != "#text"]
    return [as_left_float(node, nodes[:index]) for index, node in enumerate(nodes) if node.style["float"] != "none"]


def as_left_float(node, earlier):
    side = node.style["float"]

    def seen(rect):
        return rect if side == "left" else rect._replace(x=-rect.right)

    def floats_on(sides):
        return [seen(margin_box(other)) for other in earlier if other.style["float"] in sides - {"none"}]

    blocks = [other for other in earlier if other.tag == "div" and other.style["float"] == "none"]
    return Float(
        box=seen(margin_box(node)),
        container=seen(content_box(node.parent)),
        same_side=floats_on({side}),
        other_side=floats_on({"left", "right"} - {side}),
        cleared=floats_on({node.style["clear"]}),
        blocks=[block.rect for block in blocks],
        sibling_blocks=[block.rect for block in blocks if block.parent is node.parent],
        words=[other.rect for other in earlier if other.tag == "span"],
    )


def are_level(one, other):
    return one.top < other.bottom and other.top < one.bottom


@given(with_lines)
def test_rule_1_a_float_does_not_pass_its_own_side_of_the_containing_block(scene):
    for placed in placed_floats(scene):
        assert placed.box.left >= placed.container.left


@given(with_lines)
def test_rule_2_a_float_is_beside_or_below_the_earlier_ones_of_its_side(scene):
    for placed in placed_floats(scene):
        for earlier in placed.same_side:
            assert placed.box.left >= earlier.right or placed.box.top >= earlier.bottom


@given(with_lines)
def test_rule_3_a_float_does_not_pass_one_of_the_other_side_that_is_next_to_it(scene):
    for placed in placed_floats(scene):
        for other in placed.other_side:
            # As in Chromium, a float that does not reach into the containing block is not next to it.
            if are_level(placed.box, other) and other.left < placed.container.right:
                assert placed.box.right <= other.left


@given(with_lines)
def test_rule_4_a_float_is_not_above_its_containing_block(scene):
    for placed in placed_floats(scene):
        assert placed.box.top >= placed.container.top


@given(with_lines)
def test_rule_5_a_float_is_not_above_an_earlier_block_or_float(scene):
    for placed in placed_floats(scene):
        for earlier in placed.blocks + placed.same_side + placed.other_side:
            assert placed.box.top >= earlier.top


@given(with_lines)
def test_rule_6_a_float_is_not_above_a_line_with_earlier_content(scene):
    for placed in placed_floats(scene):
        for word in placed.words:
            assert placed.box.top >= word.top


@given(with_lines)
def test_rule_7_only_the_outermost_float_may_pass_the_far_side_of_the_containing_block(scene):
    for placed in placed_floats(scene):
        assert placed.box.right <= placed.container.right or placed.box.left == placed.container.left


@given(without_lines)
def test_rule_8_a_float_is_as_high_as_possible(scene):
    for placed in placed_floats(scene):
        earlier = placed.same_side + placed.other_side
        highest = max(
            [placed.container.top]
            + [other.top for other in earlier]
            + [other.bottom for other in placed.sibling_blocks + placed.cleared]
        )
        heights = [highest, *[other.bottom for other in earlier if other.bottom > highest]]
        assert placed.box.top == min(filter(placed.fits_at, heights))


@given(with_lines)
def test_rule_9_a_float_is_as_far_to_its_side_as_possible(scene):
    for placed in placed_floats(scene):
        assert placed.box.left <= placed.edge_at(placed.box.top)


@given(with_lines)
def test_a_float_is_below_the_floats_that_it_clears(scene):
    for placed in placed_floats(scene):
        for cleared in placed.cleared:
            assert placed.box.top >= cleared.bottom
