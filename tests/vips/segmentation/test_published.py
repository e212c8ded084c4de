"""The method as published, with its two worked examples."""

import vips
from tests.support import render_body
from vips.segmentation.rules import RULES


def segment(html, pdoc=5):
    return vips.segment(render_body(html), pdoc, rules="published")


def test_the_row_of_five_cells_gives_a_pool_of_three():
    root = segment("<table width=100%><tr><td bgcolor=silver>one<td><td>three<td><td>five</table><p>below")
    assert root.children
    steps = [(step.node.tag, RULES.index(step.rule), step.verdict.action) for step in root.segment.decisions]
    assert steps[2:10] == [
        ("table", 2, "divide"),
        ("tbody", 2, "divide"),
        ("tr", 7, "divide"),
        ("td", 7, "keep"),
        ("td", 1, "drop"),
        ("td", 4, "keep"),
        ("td", 1, "drop"),
        ("td", 4, "keep"),
    ]


def test_three_headings_over_paragraphs_give_three_blocks_of_two():
    sections = "".join(f"<div><b>Heading {n}</b></div><div>Paragraph {n}</div>" for n in (1, 2, 3))
    root = segment(f"<table><tr><td>{sections}</table>", pdoc=9)
    assert [[part.text for part in block.children] for block in root.children] == [
        [f"Heading {n}", f"Paragraph {n}"] for n in (1, 2, 3)
    ]
    assert [block.id for block in root.children[1].children] == ["VB2_1", "VB2_2"]
    assert root.separators[0].weight > root.children[0].separators[0].weight


def reasons(html):
    return dict(segment(html).separators[0].reasons)


def test_each_cue_weighs_on_a_separator():
    assert reasons("<div>a</div><div>b</div>") == {"likeness": -1}
    assert reasons("<div>a</div><div style='margin-top: 25px'>b</div>")["width"] == 3
    assert reasons("<div>a</div><hr><div>b</div>")["rule"] > 0
    assert reasons("<div>a</div><div style='background: red'>b</div>")["background"] > 0
    larger_below = reasons("<div>a</div><div style='font-size: 30px'>b</div>")
    larger_above = reasons("<div style='font-size: 30px'>a</div><div>b</div>")
    assert sum(larger_below.values()) > sum(larger_above.values()) and larger_above["font"] > 0


def test_columns_are_parted_by_a_vertical_separator():
    root = segment("<div style='float: left; width: 100px'>a</div><div style='margin-left: 150px'>b</div>")
    (separator,) = root.separators
    assert (separator.direction, separator.rect.x, separator.rect.width) == ("vertical", 100, 50)


def test_an_empty_page_is_one_block():
    assert [(leaf.id, leaf.text) for leaf in segment("").leaves()] == [("VB", "")]
