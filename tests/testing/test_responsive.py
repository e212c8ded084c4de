import subprocess
import sys

import pytest

from layoutlite import MissingResourceError
from layoutlite.testing import ResponsivePage
from tests.support import CORPUS


def page(html, viewports=(400,)):
    css = "body { margin: 0 } p, img { margin: 0; height: 10px } .at { position: absolute; top: 0; width: 50px }"
    return ResponsivePage.from_html(f"<!doctype html><style>{css}</style>{html}", viewports=viewports)


def failure(assertion, *arguments, **options):
    with pytest.raises(AssertionError) as raised:
        assertion(*arguments, **options)
    return str(raised.value)


def test_an_overlap_names_the_viewports_the_nodes_and_their_rectangles():
    pair = page("<p class=at id=a></p><p class=at style='right: 0'></p>", range(90, 110))
    assert failure(pair.assert_no_overlap, "p").splitlines() == [
        "expected no overlap of 'p'",
        "fails at the 10 viewports from 90x768 to 99x768; at the first:",
        "  these overlap by 10 x 10 px:",
        "    p#a.at at /html[1]/body[1]/p[1]: Rect(x=0, y=0, width=50, height=10)",
        "    p.at at /html[1]/body[1]/p[2]: Rect(x=40, y=0, width=50, height=10)",
    ]
    pair.at(100).assert_no_overlap("p")
    pair.assert_no_overlap("p", tolerance=10)


@pytest.mark.parametrize(
    "html",
    [
        "<div class=x><p class=x></p></div>",
        "<div style='width: 80px'><a class=x>one two three</a> <a class=x>four five six</a></div>",
        "<p class=x></p><p class='x at' style='opacity: 0'></p>",
        "<div style='height: 5px; overflow: hidden'><p class=x></p></div><p class=x></p>",
    ],
)
def test_nested_wrapped_hidden_and_clipped_boxes_do_not_overlap(html):
    page(html).assert_no_overlap(".x")


def test_a_long_report_is_cut_short():
    report = failure(page("<p class=at></p>" * 50).assert_no_overlap, "p")
    assert report.count("these overlap") == 5 and report.endswith("and more")


def test_a_node_is_held_to_its_own_container():
    cards = "<div><p style='position: relative; top: {}px'></p></div><div><p></p></div>"
    page(cards.format(0)).assert_contained_in("p", "div")
    assert "by 10 px at the bottom" in failure(page(cards.format(10)).assert_contained_in, "p", "div")


def test_a_node_outside_every_container_may_lie_in_any():
    html = "<div style='height: 5px'></div><div style='height: 20px'></div><p class=at style='top: {}px'></p>"
    page(html.format(10)).assert_contained_in("p", "div")
    assert "div[2]" in failure(page(html.format(20)).assert_contained_in, "p", "div")


def test_a_node_that_is_clipped_away_is_not_contained():
    clipped = page("<div style='overflow: hidden'><p style='margin-left: -90px; width: 9px'></p></div>")
    assert "by 90 px at the left" in failure(clipped.assert_contained_in, "p", "div")


def test_alignment_is_within_each_card():
    cards = page("<div><h2>a</h2><p></p></div><div style='margin: 0 9px'><h2>b</h2><p></p></div>")
    cards.assert_aligned_with("p", "h2", "left")
    cards.assert_aligned_with("p", "p", "center-x")
    assert "differ by 9 px at the right" in failure(cards.assert_aligned_with, "p", "p", "right")
    assert "nothing is shown to align" in failure(cards.assert_aligned_with, "body", "body", "top")
    with pytest.raises(ValueError, match="edge must be one of left"):
        cards.assert_aligned_with("p", "h2", "middle")


WIDE = "<p style='width: 500px; {}'>text</p>"


@pytest.mark.parametrize(
    "html",
    [
        WIDE.format(""),
        WIDE.format("visibility: hidden"),
        "<body dir=rtl>" + WIDE.format(""),
        "<body style='overflow-x: hidden'>" + WIDE.format(""),
        f"<div style='overflow: hidden'>{WIDE.format('position: absolute')}</div>",
        "w" * 50,
    ],
)
def test_horizontal_overflow_names_the_outermost_node(html):
    assert failure(page(html).assert_no_horizontal_overflow).count("of the viewport by") == 1
    page(html, [600]).assert_no_horizontal_overflow()


@pytest.mark.parametrize(
    "html",
    [
        f"<div style='overflow: auto'>{WIDE.format('')}</div>",
        f"<div style='overflow: hidden; position: relative'>{WIDE.format('position: absolute')}</div>",
        WIDE.format("position: fixed; left: 400px"),
        WIDE.format("position: absolute; left: -9999px"),
    ],
)
def test_what_does_not_widen_the_page_is_no_overflow(html):
    page(html).assert_no_horizontal_overflow()


def test_overflow_can_be_allowed():
    page(WIDE.format("")).assert_no_horizontal_overflow(ignore="p")


def test_no_assertion_passes_on_nothing():
    menu = page("<style>@media (width < 500px) { nav { display: none } }</style><nav>a</nav><p></p>", [400, 600])
    assert failure(menu.assert_no_overlap, ".typo") == "'.typo' matches nothing"
    assert failure(menu.assert_contained_in, "p", ".typo") == "'.typo' matches nothing"
    assert failure(menu.assert_no_horizontal_overflow, ignore=".typo") == "'.typo' matches nothing"
    assert failure(menu.at(400).assert_no_overlap, "nav") == "'nav' matches nothing that is shown at 400x768"
    menu.assert_no_overlap("nav")
    with pytest.raises(ValueError, match="at least one viewport"):
        menu.at()


def test_a_page_that_lost_its_stylesheet_fails(tmp_path):
    file = tmp_path / "page.html"
    file.write_text("<link rel=stylesheet href=lost.css>")
    for subject in ResponsivePage.from_file(file), ResponsivePage.from_html(file.read_text()):
        with pytest.raises(MissingResourceError, match=r"lost\.css"):
            subject.assert_no_horizontal_overflow()


def test_only_the_strategies_need_hypothesis():
    program = (
        "import sys; sys.modules['hypothesis'] = None; from layoutlite.testing import ResponsivePage;"
        "ResponsivePage.from_html('a').assert_no_horizontal_overflow(); print('passed');"
        "import layoutlite.testing.strategies"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=CORPUS.parent)
    assert result.stdout == "passed\n"
    assert 'pip install ".[testing]"' in result.stderr
