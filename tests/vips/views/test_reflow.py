import re

import pytest

import layoutlite
import vips
from tests.support import CORPUS, render_body

TEXT = "The wheel of the old tide mill made its first full turn on Saturday, a little after the ebb began. "
CIRCLE = "<svg width={0} height={0} aria-label=Home><circle r=20 fill=teal /></svg>"


def sections(page, **options):
    """The text of the sections, without the table of contents, as compact HTML."""
    html = vips.reflow(page, **options).partition("</header>")[2]
    return re.sub(r">\n<", "><", html)


def test_every_visible_word_is_there_once():
    page = layoutlite.render_file(CORPUS / "pages/gazette.html")
    html = re.sub(r"<(summary|h2 class|a class).*?</(summary|h2|a)>", "", sections(page))
    small = layoutlite.render(re.sub("<(/?)details", r"<\1div", html))
    assert sorted(small.root.text.split()) == sorted(page.root.text.split())


def test_the_article_comes_first_and_menus_are_folded():
    small = layoutlite.render(vips.reflow(layoutlite.render_file(CORPUS / "pages/gazette.html")), viewport=(360, 640))
    assert small.select("main")[0].text.startswith("The tide mill turns again")
    assert [link.visible for link in small.select("a[href='/sport'], a[href='/tides']")] == [True, False]


def test_the_contents_leave_out_the_lower_levels_of_a_long_page():
    chapter = f"<h2>Chapter</h2><p>{TEXT}</p>" + f"<h3>Part</h3><p>{TEXT}</p>" * 10
    small = layoutlite.render(vips.reflow(render_body(f"<article><h1>Book</h1>{chapter * 3}</article>")))
    targets = [small.select(link.attributes["href"])[0] for link in small.select("header [class^=level] a")]
    assert [heading.tag for heading in targets] == ["h1", "h2", "h2", "h2"]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>a <b>b</b><i>c</i><br>d<sup>2</sup> and more", "<p>a <b>b</b><i>c</i><br>d<sup>2</sup> and more</p>"),
        ("<p><b>all of it is bold</b>", "<p>all of it is bold</p>"),
        ("<ol start=4><li>a<li>b</ol>", '<ol><li value="4"><p>a</p></li><li value="5"><p>b</p></li></ol>'),
        ("<ol reversed><li>a<li>b</ol>", '<ol><li value="2"><p>a</p></li><li value="1"><p>b</p></li></ol>'),
        ("<table><tr><td hidden>x<td>a<td>b<tr><td>c<td>d</table>", "<tr><td><p>a</p></td>"),
        ("<pre>a\n  <span>b</span>\nc</pre>", "<pre>a\n  b\nc</pre>"),
        ("<table><tr><td>a<td><td>c<tr><td>d<td>e<td>f</table>", "<td><p>a</p></td><td><td><p>c</p></td>"),
        ("<div style='display: flex; gap: 8px'><div>By</div><div>Ann</div></div>", "<p>By Ann</p>"),
        (f"<div><font size=6>Old title</font></div><p>{TEXT}", '<h3 id="heading-1">Old title</h3>'),
        (f"<p>{TEXT}<p>שלום עולם", '<p dir="rtl">שלום עולם</p>'),
        (f"<a href=/>{CIRCLE.format(30)}</a>", '<a href="/">Home</a>'),
        (CIRCLE.format(90), '<figure><img src="data:image/webp;base64,'),
    ],
)
def test_what_is_kept(html, expected):
    assert expected in sections(render_body(html))


def test_images_can_be_left_out():
    assert "<img" not in sections(render_body(CIRCLE.format(90)), images=False)


@pytest.mark.parametrize("href", ["javascript:go()", " JAVA\tSCRIPT:go()", "\x01javascript:go()", "data:,a", "#top"])
@pytest.mark.parametrize("url", [None, "https://example.org/"])
def test_a_link_that_leads_to_no_page_becomes_text(href, url):
    assert "<p>word</p>" in sections(render_body(f"<a href='{href}'>word</a>", url=url))


def test_links_are_made_absolute():
    assert '"https://example.org/a?b&amp;c"' in sections(render_body("<a href=a?b&c>a</a>", url="https://example.org/"))
