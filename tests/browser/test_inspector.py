from functools import cache

import pytest

import layoutlite
import vips
from tests.browser.markup import MARKUP, PAGE, assert_inert
from tests.support import CORPUS, render_body


@cache
def gazette():
    return layoutlite.render_file(CORPUS / "pages/gazette.html")


@cache
def gazette_inspector(rules="default"):
    return vips.inspect(gazette(), rules=rules)


@pytest.fixture
def tab(show):
    return show(gazette_inspector())


def click_page(tab, rect):
    sheet = tab.locator("#sheet").bounding_box()
    zoom = sheet["width"] / 1366
    x, y = rect.center
    tab.mouse.click(sheet["x"] + x * zoom, sheet["y"] + y * zoom)


def outlined(tab):
    """The rectangle of the selection's outline, in the page's coordinates."""
    sheet, mark = tab.locator("#sheet").bounding_box(), tab.locator("#selection .mark").bounding_box()
    lengths = [mark["x"] - sheet["x"], mark["y"] - sheet["y"], mark["width"], mark["height"]]
    return pytest.approx([length * 1366 / sheet["width"] for length in lengths], abs=1)


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def selected(tab):
    return tab.inner_text("#details h2")


def leaf_with(text, pdoc=5):
    return next(block for block in vips.segment(gazette(), pdoc).leaves() if text in block.text)


def test_the_picture_shows(tab):
    assert tab.evaluate("(image => image.decode().then(() => image.naturalWidth))(document.images[0])") == 1366


def test_a_click_on_the_page_selects_the_block_in_both_trees(tab):
    block = leaf_with("Swing bridge")
    click_page(tab, block.rect)
    assert selected(tab) == block.id
    assert list(block.rect) == outlined(tab)
    assert block.id in tab.inner_text("#block-tree [aria-selected=true]")
    assert tab.inner_text("#dom-tree .current").startswith(block.nodes[0].tag)
    details = tab.inner_text("#details")
    assert block.role in details and block.region in details
    assert f"its DoC of {block.doc} is above the PDoC of 5" in details


def test_a_click_in_a_tree_outlines_the_page(tab):
    tab.click("#dom-tree .row:has-text('footer')")
    assert list(gazette().select("footer")[0].rect) == outlined(tab)
    assert "All rights reserved" in tab.inner_text("#block-tree .current")
    tab.click("#block-tree .row:has-text('VB1')")
    assert list(vips.segment(gazette()).children[0].rect) == outlined(tab)


def test_a_node_shows_its_rule_and_the_declarations_behind_its_style(tab):
    headline = gazette().select("h1")[0]
    tab.fill("#pdoc", "10")
    tab.select_option("#picking", "nodes")
    click_page(tab, headline.rect)
    assert headline.xpath in tab.inner_text("#details")
    assert "Kept whole in the round on" in tab.inner_text("#details")
    tab.fill("#details input", "font-size")
    size = headline.explain("font-size")
    assert f"font-size: {headline.style['font-size']}" in tab.inner_text(".styles")
    assert f"{size.selector} {{ {size.property}: {size.value} }} gazette.css" in tab.inner_text(".styles")
    tab.fill("#details input", "color")
    tab.click(".styles p:has-text('inherited from') button")
    assert selected(tab) == "body"


@pytest.mark.parametrize("rules", ["default", "published"])
def test_the_slider_gives_the_blocks_of_each_pdoc(show, rules):
    tab = show(gazette_inspector(rules))
    for pdoc in range(1, 11):
        tab.fill("#pdoc", str(pdoc))
        root = vips.segment(gazette(), pdoc, rules=rules)
        assert tab.locator("#marks .block").count() == len(list(root.leaves()))
        assert tab.evaluate("blocksAt(inspector.pdoc).map((block) => block.name)") == [b.id for b in root.walk()]


def test_the_selection_follows_the_slider(tab):
    tab.fill("#pdoc", "9")
    fine = leaf_with("Regatta", 9)
    click_page(tab, fine.rect)
    tab.fill("#pdoc", "5")
    assert selected(tab) == leaf_with("Regatta").id != fine.id
    tab.fill("#pdoc", "9")
    assert selected(tab) == fine.id


def test_colourings_have_a_legend_in_words(tab):
    leaves = list(vips.segment(gazette()).leaves())
    assert set(tab.locator("#legend .swatch").all_inner_texts()) == {block.role for block in leaves}
    tab.select_option("#colouring", "region")
    assert set(tab.locator("#legend .swatch").all_inner_texts()) == {block.region for block in leaves}


def test_stepping_through_the_published_example(show):
    pairs = "<h3>A heading</h3><p>The paragraph under it.</p>" * 3
    page = render_body(f"<style>h3, p {{ margin: 12px }}</style>{pairs}")
    tab = show(vips.inspect(page, pdoc=10, rules="published"))
    tab.click("#rounds-tab")
    steps = []
    while "Round 1 " in tab.inner_text("#round-name") and len(steps) < 6:
        steps.append(
            (tab.inner_text("#step-name"), *[tab.locator(f"#marks .{k}").count() for k in ("block", "separator")])
        )
        if steps[-1][0] == "Separators":
            assert "heading" in tab.inner_text("#step .reasons")
        press(tab, ".")
    assert steps == [
        ("Pool", 6, 0),
        ("Separators", 6, 5),
        ("Merge 1 of 3", 5, 5),
        ("Merge 2 of 3", 4, 4),
        ("Merge 3 of 3", 3, 3),
        ("Result", 3, 2),
    ]


def test_steps_run_on_into_the_next_round_and_back(tab):
    tab.click("#rounds-tab")
    tab.click("#next-round")
    assert tab.inner_text("#round-name").startswith("Round 2 ")
    tab.click("#previous-step")
    assert (tab.inner_text("#round-name")[:8], tab.inner_text("#step-name")) == ("Round 1 ", "Result")
    tab.click("#next-step")
    assert (tab.inner_text("#round-name")[:8], tab.inner_text("#step-name")) == ("Round 2 ", "Pool")


def test_by_keyboard_alone(tab):
    press(tab, "Tab", "ArrowRight", "]", "[", "[")
    assert tab.inner_text("#pdoc-value") == "5"
    press(tab, "b", "ArrowDown", "ArrowDown")
    assert selected(tab) == "VB1"
    press(tab, "u", "ArrowLeft")
    assert (selected(tab), tab.locator("#block-tree .row").count()) == ("VB", 1)
    press(tab, "d", "End", "ArrowRight", "ArrowRight", "ArrowLeft")
    assert selected(tab) == "footer"
    assert tab.get_attribute("#dom-tree", "aria-activedescendant") == tab.get_attribute("#dom-tree .current", "id")
    width = tab.locator("#sheet").bounding_box()["width"]
    press(tab, "+", "Escape", "?")
    assert tab.locator("#sheet").bounding_box()["width"] > width
    assert tab.locator("#selection .mark").count() == 0
    assert tab.is_visible("#help")
    press(tab, "Escape", "p", "Tab", "ArrowLeft")
    assert tab.is_visible("#diagnostics")


def test_a_long_page_builds_only_what_is_in_sight(show):
    tab = show(vips.inspect(render_body("<p>row</p>" * 600, viewport=(200, 200)), pdoc=10))
    assert tab.inner_text("#leaf-count") == "600 blocks"
    press(tab, "b", "End")
    assert tab.locator("#selection .mark").bounding_box()["y"] < 768
    assert tab.locator(".row").count() < 100
    assert tab.locator(".mark").count() < 100


def test_an_overlay_is_in_no_round_of_the_page(show):
    notice = "<div role=dialog style='position: fixed; top: 500px'><p>We use cookies</p><button>Agree</button></div>"
    page = render_body(f"<h1>Title</h1><p>One</p><p>Two</p>{notice}")
    tab = show(vips.inspect(page, pdoc=10))
    tab.click("#rounds-tab")
    assert tab.locator("#marks .block").count() == 3
    tab.click("#block-tree .row[aria-level='2']:has-text('We use cookies')")
    assert "It lies over the page" in tab.inner_text("#details")


def test_an_empty_page(show):
    tab = show(vips.inspect(render_body("")))
    press(tab, "b", "ArrowDown", ".", ".", ",")
    assert tab.inner_text("#step") == "Nothing is divided at this PDoC."


def test_markup_stays_text(show, vipseg, tmp_path):
    (tmp_path / "page.html").write_text(PAGE, encoding="utf-8")
    tab = show(vipseg("inspect", tmp_path / "page.html", "--pdoc", 10))
    assert tab.inner_text("h1") == MARKUP
    shown = tab.evaluate("""[...nodes, ...blocks].map((item) => {
        inspector.select(item);
        if (document.querySelector(".alive")) throw new Error(item.name);
        return byId("details").textContent;
    }).join()""")
    assert f'title="{MARKUP}"' in shown and "h1[title*='<img class=alive ']" in shown
    press(tab, *"....")
    tab.click("#diagnostics-tab")
    assert "missing-stylesheet" in tab.inner_text("#diagnostics")
    assert_inert(tab)
