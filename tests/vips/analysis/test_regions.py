import pytest

import vips
from tests.support import render_body

PROSE = "<p>" + "The wheel of the old mill turned again on Saturday, a little after the ebb began. " * 6 + "</p>"
STORY = f"<h1>Story</h1>{PROSE * 6}"
NOTICE = "© 2024 The Gazette"


def links(name, between=" "):
    return between.join(f"<a href=/{name}{number}>{name}</a>" for number in range(6))


TOP, SIDE, END = links("Top"), links("Side", "<br>"), f"{links('End')}<br>{NOTICE}"


def regions(html, pdoc=10):
    """The regions of the leaves that hold each of the words above."""
    leaves = list(vips.segment(render_body(html), pdoc).leaves())
    words = ("Top", "Side", "Story", "wheel", "End")
    found = {word: sorted({leaf.region for leaf in leaves if word in leaf.text}) for word in words}
    return {word: "+".join(names) for word, names in found.items() if names}


def expected(**others):
    return {"Top": "header", "Story": "main", "wheel": "main", "End": "footer"} | others


@pytest.mark.parametrize(
    "page",
    [
        "<header>{}</header><main>{}</main><footer>{}</footer>",
        "<div role=banner>{}</div><div role=main>{}</div><div role=contentinfo>{}</div>",
        "<div id=masthead>{}</div><div id=content>{}</div><div id=footer>{}</div>",
        "<div>{}</div><div>{}</div><div>{}</div>",
        "<table width=800><tr><td>{}<tr><td>{}<tr><td>{}</table>",
        "<p>{}</p><hr>{}<hr><p>{}</p>",
        "<main><div class=header>{}</div><div>{}</div><div class=footer>{}</div></main>",
    ],
)
def test_header_and_footer(page):
    assert regions(page.format(TOP, STORY, END)) == expected()


def test_regions_follow_the_picture_and_not_the_source():
    page = f"<div style='display: grid'><div style='order: 2'>{END}</div><div style='order: 1'>{STORY}</div><div>{TOP}"
    assert regions(page) == expected()


def test_the_header_and_footer_of_an_article_are_not_the_pages():
    article = f"<article><header><h1>Story</h1></header>{PROSE * 6}<footer>{links('Side')}</footer></article>"
    assert regions(f"<header>{TOP}</header><main>{article}</main><footer>{END}</footer>") == expected(Side="main")


def test_a_menu_between_the_banner_and_the_content_is_in_the_header():
    page = f"<header>{TOP}</header><nav>{links('Side')}</nav><main>{STORY}</main><footer>{END}</footer>"
    assert regions(page) == expected(Side="header")


@pytest.mark.parametrize(("direction", "side"), [("ltr", "left"), ("rtl", "right")])
@pytest.mark.parametrize(
    "columns",
    [
        "<div style='display: flex'><div style='flex: 0 0 200px'>{}</div><div>{}</div></div>",
        "<div style='display: grid; grid-template-columns: 1fr 4fr'><nav>{}</nav><main>{}</main></div>",
        "<table><tr valign=top><td width=200>{}<td>{}</table>",
        "<div style='float: inline-start'>{}</div><div style='margin-inline-start: 200px'>{}</div>",
        "<div><aside style='float: inline-start; width: 200px'>{}</aside>{}</div>",
    ],
)
def test_a_side_column_is_on_the_side_where_it_is_seen(columns, direction, side):
    page = f"<div dir={direction}><div>{TOP}</div>{columns.format(SIDE, STORY)}<div>{END}</div></div>"
    assert regions(page) == expected(Side=side)


def test_a_column_of_the_full_height_is_neither_header_nor_footer():
    rail = f"<header style='flex: 0 0 200px'>{links('Side', '<br>' * 5)}</header>"
    page = f"<div style='display: flex'>{rail}<div><div>{TOP}</div>{STORY}<footer>{END}</footer></div></div>"
    assert regions(page) == expected(Side="left")


def test_equal_columns_are_all_main():
    column = f"<div style='flex: 1'>{PROSE * 4}</div>"
    assert regions(f"<div style='display: flex'>{column * 3}</div>") == {"wheel": "main"}


def test_the_columns_of_a_footer_are_the_footers():
    footer = f"<footer style='display: flex'><nav>{SIDE}</nav><div style='flex: 1'>{END}</div></footer>"
    assert regions(f"<header>{TOP}</header><main>{STORY}</main>{footer}") == expected(Side="footer")


@pytest.mark.parametrize("html", ["", "<p>Story", STORY, STORY.replace("mill", "<a href=a>mill</a>")], ids=range(4))
def test_a_plain_document_is_all_main(html):
    assert {block.region for block in vips.segment(render_body(html), 10).walk()} == {"main"}


def test_the_page_as_a_whole_is_main_whatever_has_most_of_its_atoms():
    assert vips.segment(render_body(f"<header>Top</header><p>Story</p><footer>{END}</footer>")).region == "main"


def test_a_block_of_a_long_menu_and_the_text_beside_it_is_main():
    columns = f"<div style='display: flex'><nav style='flex: 0 0 200px'>{SIDE * 5}</nav><main>{STORY}</main></div>"
    root = vips.segment(render_body(f"<header>{TOP}</header>{columns}"))
    assert {block.region for block in root.walk() if "Side" in block.text and "Story" in block.text} == {"main"}
