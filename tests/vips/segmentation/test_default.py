"""What the default rules add: cards, headings, prose, paint, landmarks and overlays."""

import pytest

import layoutlite
import vips
from tests.support import CORPUS, render_body

SENTENCE = "The tide comes in twice a day, and twice a day the boats in the harbour lift off the mud and swing round. "
HEADER = "<header><a href=/>Home</a> <a href=/a>News</a> <a href=/b>Sport</a></header>"
FOOTER = "<footer><a href=/c>About</a> <a href=/d>Contact</a></footer>"
MAIN = "<main><h1>Tides</h1>" + f"<p>{SENTENCE * 3}</p>" * 4 + "</main>"
CARDS = "".join(f"<div class=c><h3>Name {n}</h3><p>About {n}</p><a href=/{n}>Buy</a></div>" for n in range(6))


def segment(html, pdoc=5):
    return vips.segment(render_body(html), pdoc)


def texts(blocks):
    return [" ".join(block.text.split()) for block in blocks]


def reasons(html):
    return dict(segment(html, 10).separators[0].reasons)


@pytest.mark.parametrize(
    "cards",
    [
        f"<div style='display: grid; grid-template-columns: 1fr 1fr 1fr; gap: 20px 60px'>{CARDS}</div>",
        f"<style>.c {{ float: left; width: 400px }} nav {{ clear: both }}</style>{CARDS}",
    ],
    ids=["in a grid", "floated among other siblings"],
)
def test_repeated_cards_form_one_list_whose_children_are_the_whole_cards(cards):
    html = f"{HEADER}<main><h1>Shop</h1>{cards}<nav><a href=/2>Next page</a></nav></main>{FOOTER}"
    expected = [f"Name {n} About {n} Buy" for n in range(6)]
    assert expected in [texts(block.children) for block in segment(html, 10).walk()]
    assert all(any(card in leaf for leaf in texts(segment(html).leaves())) for card in expected)


def test_a_heading_opens_a_section():
    sections = "".join(f"<h2>Part {n}</h2><p>{SENTENCE}</p><p>{SENTENCE}</p>" for n in range(3))
    assert [text[:10] for text in texts(segment(sections, 8).children)] == [f"Part {n} The" for n in range(3)]


def test_an_article_is_not_cut_into_its_paragraphs():
    assert [text[:5] for text in texts(segment(HEADER + MAIN + FOOTER).leaves())] == ["Home ", "Tides", "About"]


def test_a_sentence_is_not_cut_at_its_links():
    html = f"{HEADER}Read <a href=/x>the notice</a> before <b>noon</b>.{FOOTER}"
    assert "Read the notice before noon." in texts(segment(html, 8).leaves())


def test_touching_boxes_are_parted_by_their_padding():
    (separator,) = segment("<div style='padding: 20px'>a</div><div style='padding: 10px'>b</div>", 10).separators
    assert separator.rect.height == pytest.approx(30, abs=1)


@pytest.mark.parametrize(
    ("style", "cue"),
    [
        ("border-top: 1px solid", "border"),
        ("box-shadow: 0 0 4px black", "beside frame"),
        ("background: linear-gradient(red, blue)", "beside background"),
        ("background: red", "other background"),
    ],
)
def test_paint_adds_to_a_separator(style, cue):
    assert cue not in reasons("<div>a</div><div>b</div>")
    assert reasons(f"<div>a</div><div style='{style}'>b</div>")[cue] > 0


@pytest.mark.parametrize(
    "start", ["<footer>", "<div role=contentinfo>", "<div id=pageFooter>", "<div class=sitefooter>"]
)
def test_a_landmark_is_known_by_its_tag_role_or_name(start):
    assert reasons(f"<div>a</div>{start}b")["before footer"] > 0


def test_a_separator_weighs_the_sum_of_its_reasons():
    for separator in segment(HEADER + MAIN + FOOTER).separators:
        assert separator.weight == pytest.approx(sum(share for _, share in separator.reasons), abs=0.1)


def test_blocks_that_overlap_still_have_a_separator():
    root = segment("<div style='height: 0'>under</div><div>over</div>", 10)
    assert (texts(root.children), len(root.separators)) == (["under", "over"], 1)


def test_columns_follow_the_direction_of_the_text():
    root = segment("<div dir=rtl style='display: flex; gap: 50px'><p>first</p><h2>second</h2></div>", 10)
    assert texts(root.children) == ["first", "second"]


@pytest.mark.parametrize(
    "start",
    [
        "<div style='position: fixed; left: 0; right: 0; bottom: 0; background: white'>",
        "<div style='position: fixed; inset: 0; background: #0008'>",
        "<div class=cookie-notice style='position: fixed; top: 0'>",
        "<div role=dialog style='position: absolute; top: 100px; left: 300px'>",
        "<dialog open>",
    ],
)
@pytest.mark.parametrize("pdoc", [1, 3, 5, 10])
def test_an_overlay_neither_swallows_nor_splits_what_lies_beneath(start, pdoc):
    notice = f"{start}<p>We use cookies.</p><button>Agree</button>"
    plain = segment(HEADER + MAIN + FOOTER, pdoc)
    leaves = list(segment(HEADER + MAIN.replace("</main>", notice + "</main>") + FOOTER, pdoc).leaves())
    assert " ".join(texts(leaf for leaf in leaves if leaf.is_overlay)) == "We use cookies. Agree"
    beneath = [leaf for leaf in leaves if not leaf.is_overlay]
    assert texts(beneath) == texts(plain.leaves())
    assert [leaf.rect for leaf in beneath] == [leaf.rect for leaf in plain.leaves()]


@pytest.mark.parametrize(
    "html",
    [
        f"<div style='position: fixed; top: 0; width: 100%; background: white'>{HEADER}</div>{MAIN}",
        f"<div style='position: fixed; top: 0; height: 100%; width: 200px; background: gray'>{HEADER}</div>{MAIN}",
        f"<div style='position: fixed; inset: 0; background: gray'>{HEADER}{MAIN}</div>",
        f"<div style='position: fixed; top: 300px; left: 500px'><h1>Welcome</h1></div>{MAIN}",
    ],
    ids=["header", "side rail", "the whole page", "hero"],
)
def test_the_pages_own_fixed_parts_are_no_overlays(html):
    assert not any(block.is_overlay for block in segment(html).walk())


def test_a_page_without_its_css_keeps_its_parts():
    leaves = texts(vips.segment(layoutlite.render((CORPUS / "pages/gazette.html").read_bytes())).leaves())
    assert "News Harbour Council Culture Sport Letters" in leaves
    assert any(text.startswith("The tide mill") and text.endswith("at low water.") for text in leaves)


def test_a_page_that_waits_for_a_script_is_segmented_as_it_would_show():
    html = HEADER + MAIN + FOOTER
    assert texts(segment("<style>body { opacity: 0 }</style>" + html).leaves()) == texts(segment(html).leaves())


@pytest.mark.parametrize("options", [{"pdoc": 0}, {"pdoc": 11}, {"rules": "new"}])
def test_a_wrong_option_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        vips.segment(render_body("a"), **options)


def test_a_spiral_of_boxes_does_not_give_a_tree_as_deep_as_it_is_long():
    sizes = ["width: 9000px; height: 20px", "width: 20px; height: 9000px"]
    boxes = [f"left: {n // 2 * 20}px; top: {(n + 1) // 2 * 20}px; {sizes[n % 2]}" for n in range(100)]
    html = "".join(f"<div style='position: absolute; background: red; {box}'>a</div>" for box in boxes)
    depths = [leaf.id.count("_") for leaf in segment(html, 10).leaves()]
    assert len(depths) == 100
    assert max(depths) < 40
