import pytest

import layoutlite
from layoutlite import Rect
from tests.support import render_body


def only(html, selector="#it"):
    (node,) = render_body(html).select(selector)
    return node


def test_nodes_come_in_document_order_with_their_xpaths():
    page = layoutlite.render("<p>a<!-- -->b<b>c</b><p>d")
    assert [node.xpath.removeprefix("/html[1]/body[1]/") for node in page.nodes()][3:] == [
        "p[1]", "p[1]/text()[1]", "p[1]/text()[2]", "p[1]/b[1]", "p[1]/b[1]/text()[1]", "p[2]", "p[2]/text()[1]",
    ]  # fmt: skip


def test_a_wrapped_inline_has_a_rectangle_for_each_line():
    link = only("<div style='width: 1px'><a id=it>one two</a></div>")
    assert [rect.y for rect in link.rects] == [0, 18]
    assert link.rect == Rect.around(link.rects)


def test_a_node_without_a_box_still_has_a_style():
    node = only("<div hidden><b id=it>a</b></div>")
    assert (node.rect, node.rects, node.visible, node.style["font-weight"]) == (None, [], False, "700")


def test_style_gives_used_sizes():
    style = only("<div style='width: 400px'><p id=it style='width: 50%; margin: auto; padding: 10%'>a</p></div>").style
    assert [style[name] for name in ("width", "height", "margin-left", "padding-top")] == [
        "200px",
        "18px",
        "60px",
        "40px",
    ]


def test_explain_names_the_declaration_and_where_it_is_inherited_from():
    page = render_body("<style>div.a { font: 20px serif }</style><div class=a><p>a</p></div>")
    explanation = page.select("p")[0].explain("font-size")
    assert explanation[:4] == ("font", "20px serif", False, "div.a")
    assert explanation.inherited_from is page.select("div")[0]


@pytest.mark.parametrize(
    ("around", "visible"),
    [
        ("", True),
        ("visibility: hidden", False),
        ("opacity: 0", False),
        ("height: 0; overflow: hidden", False),
        ("height: 0; overflow: auto", True),
        ("position: absolute; left: -9999px", False),
        ("position: absolute; clip: rect(0, 0, 0, 0)", False),
        ("clip-path: inset(50%)", False),
        ("transform: scale(0)", False),
    ],
)
def test_visibility(around, visible):
    assert only(f"<div style='{around}'><p id=it>a</p></div>").visible is visible


def test_an_absolute_box_escapes_a_clip_inside_its_containing_block():
    assert only("<div style='height: 0; overflow: hidden'><p id=it style='position: absolute'>a</p></div>").visible


def test_text_is_as_a_reader_sees_it():
    html = """<div id=it><h1>A  title</h1> in<b>line</b><br>next <i hidden>no</i>
        <table><tr><td>a<td>b</table><pre>x  y\nz</pre><script>no</script></div>"""
    assert only(html).text == "A title\ninline\nnext\na b\nx  y\nz"


def test_node_at_follows_the_stacking_order():
    page = render_body(
        "<style>div { position: absolute; width: 50px; height: 50px }</style>"
        "<div id=top style='z-index: 1'></div><div id=under style='width: 80px'></div>"
    )
    assert [page.node_at(x, 10).attributes["id"] for x in (10, 60)] == ["top", "under"]
    assert page.node_at(500, 500) is None


def test_a_frame_shows_its_document_in_page_coordinates():
    page = render_body("<iframe src=inner.html style='margin: 10px'></iframe>", resources={"inner.html": "<p>inside"})
    *_, text = page.nodes()
    assert text.xpath == "/html[1]/body[1]/iframe[1]/#document/html[1]/body[1]/p[1]/text()[1]"
    assert (text.rect.x, text.rect.y, page.root.text) == (20, 20, "inside")


def test_a_page_that_frames_itself_ends():
    html = "<iframe src=a.html></iframe>"
    page = layoutlite.render(html, "https://example.org/", {"a.html": html})
    assert [node.tag for node in page.nodes()].count("iframe") == 2


def test_a_missing_stylesheet_is_a_diagnostic_or_under_strict_an_error():
    html = "<link rel=stylesheet href=https://example.org/a.css>"
    assert [diagnostic.kind for diagnostic in layoutlite.render(html).diagnostics] == ["missing-stylesheet"]
    with pytest.raises(layoutlite.MissingResourceError, match=r"a\.css"):
        layoutlite.render(html, strict=True)


@pytest.mark.parametrize(
    "opening",
    [
        "<div>",
        "<span>",
        "<table><tr><td>",
        "<ul style='padding: 0'><li>",
        *[
            f"<div style='{style}'>"
            for style in ("display: flex", "display: grid", "float: left", "position: absolute")
        ],
        "<div style='display: flex; flex-direction: column'>",
        "<span style='display: inline-block'>",
    ],
)
def test_a_page_nested_past_the_limit_passes_every_stage(opening):
    import vips

    page = render_body(opening * 600 + "deep")
    assert max(node.xpath.count("/") for node in page.nodes()) <= 515
    assert [leaf.text for leaf in vips.segment(page).leaves()] == ["deep"]


ARTICLE = "<p>" + "Words of the story. " * 10


@pytest.mark.parametrize(
    "html",
    [
        f"<style>body {{ opacity: 0 !important }}</style>{ARTICLE}",
        f"<style>html {{ visibility: hidden }}</style>{ARTICLE}",
        f"<style>body {{ display: none }}</style>{ARTICLE}",
        f"<p>Loading</p><div hidden>{ARTICLE}</div>",
        f"<style>section {{ opacity: 0 }}</style>{ARTICLE}" + f"<section>{ARTICLE}</section>" * 3,
    ],
)
def test_a_page_that_waits_for_a_script_says_so_and_can_be_revealed(html):
    page = render_body(html)
    assert [diagnostic.kind for diagnostic in page.diagnostics] == ["hidden-until-script"]
    assert page.root.text.count("story") < page.revealed().root.text.count("story") == html.count("story")
    assert page.revealed().diagnostics == page.diagnostics


def test_hidden_menus_and_dialogs_stay_hidden():
    page = render_body(
        f"{ARTICLE}<div hidden>{ARTICLE * 9}</div><ul style='position: absolute; opacity: 0'>{ARTICLE * 9}"
    )
    assert page.revealed() is page
