"""Rules of line layout that hold for any text. The browser's numbers are in corpus/inline."""

import random

import pytest

from tests.support import rects, render_body

WORDS = ["a", "Tour", "AWAY", "well-known", "in\xadcom\xadplete", "אחת", "مرحبا", "日本語", "(1.5)"]
PARTS = [*WORDS, *[" "] * 9, "<b>", "</b>", '<i style="padding: 0 3px">', "</i>", '<img width="9" height="9">']


def markup(seed):
    return "".join(random.Random(seed).choices(PARTS, k=40))


@pytest.mark.parametrize("seed", range(15))
def test_max_content_width_needs_one_line(seed):
    (block,) = rects(f'<div style="width: max-content; line-height: 40px">{markup(seed)}</div>', "div")
    assert block.height == 40


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("style", ["width: min-content", "width: 40px; overflow-wrap: break-word; direction: rtl"])
def test_text_stays_inside_a_box_that_can_hold_it(seed, style):
    page = render_body(f'<div style="{style}">{markup(seed)}</div>')
    (block,) = page.select("div")
    pieces = [rect for node in page.nodes() if node.tag == "#text" for rect in node.rects]
    assert min(rect.left for rect in pieces) >= block.rect.left - 0.05
    assert max(rect.right for rect in pieces) <= block.rect.right + 0.05


def test_a_text_has_a_rectangle_for_each_line():
    (span,) = render_body('<div style="width: 0"><span>one two three</span></div>').select("span")
    assert [rect.y for rect in span.rects] == [0, 18, 36]


def test_margins_collapse_through_a_line_without_content():
    first, second = rects('<p style="margin: 20px">a</p><span> </span><p style="margin: 30px">b</p>', "p")
    assert second.y - first.bottom == 30


def test_a_huge_word_is_broken_into_full_lines():
    (block,) = rects(f'<div style="width: 80px; overflow-wrap: anywhere">{"x" * 20_000}</div>', "div")
    assert block.height == 2_000 * 18


def test_deeply_nested_inlines_go_on_across_lines():
    spans = rects(f'<div style="width: 0">{"<span>" * 400}a b c</div>', "span")
    assert {span.height for span in spans} == {2 * 18 + 17}
