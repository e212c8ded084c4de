import re
from html import escape, unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import vips
from tests.support import render_body


def markdown(html, **options):
    return vips.markdown(vips.all_content(render_body(html, **options)))


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<h2>A<br>title</h2><p>one<br>two<br><br>three", "## A title\n\none\\\ntwo\n\nthree"),
        ("<b>bold </b>and <em>slanted <b>too</b></em>", "**bold** and *slanted* ***too***"),
        ("<b>「注」</b>文", "「注」文"),
        ("<ul><li>a<ol start=1><li>b<li value=7>c</ol><li>d<p>e</ul>", "- a\n  1. b\n  7. c\n- d\n\n  e"),
        ("<ol reversed><li>a<li hidden>x<li>b<li>c</ol>", "3. a\n2. b\n1. c"),
        (
            "<table><thead><tr><th>a<th>b<tfoot><tr><td>e<td>f<tbody><tr><td hidden>x<td>c<td>d</table>",
            "| a | b |\n| --- | --- |\n| c | d |\n| e | f |",
        ),
        ("<blockquote><p>a<p>b</blockquote>c", "> a\n>\n> b\n\nc"),
        ("<code>a`*b</code>", "`` a`*b ``"),
        ("<pre><code class=language-py>if a:\n  <b>```</b></code></pre>", "````py\nif a:\n  ```\n````"),
        ("Look!<a href='/a (b)'>here</a>", "Look\\![here](https://example.org/a%20%28b%29)"),
        ("<a href='java\nscript:go()'>a</a> <a href=#top>b</a>", "a b"),
        ("<p>1. *a* &lt;b> snake_case &amp;lt;", "1\\. \\*a\\* \\<b> snake_case \\&lt;"),
        (
            "<table><tr><th colspan=2>a<th>b<tr><td rowspan=2>c|d<td><td>e<tr><td>f</table>",
            "| a |  | b |\n| --- | --- | --- |\n| c\\|d |  | e |\n|  | f |  |",
        ),
        ("<table><tr><td><h1>a</h1><td>b<tr><td>c<td>d</table>", "# a\n\nb\n\nc d"),
    ],
)
def test_markup(html, expected):
    assert markdown(html, url="https://example.org/") == expected


WORDS = st.lists(st.sampled_from([*"\\`*_[]()<>&#!|~-+=.:1a 文", "&amp;", "<b>", "---", "1."]), max_size=4).map("".join)
TAGS = st.sampled_from([
    "", "<b>", "</b>", "<i>", "</i>", "<code>", "</code>", "<a href=/a>", "</a>", "<br>", "<p>", "<h2>", "</h2>",
    "<li>", "<blockquote>", "<pre>", "</pre>", "<table><tr><td>a<td>b<tr><td>", "<td>", "</table>",
])  # fmt: skip


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(TAGS, WORDS), max_size=8))
def test_text_stays_text(pieces):
    content = vips.all_content(render_body("".join(tag + escape(words) for tag, words in pieces)))
    html = MarkdownIt().enable(["table", "strikethrough"]).render(vips.markdown(content))
    read_back = unescape(re.sub("<[^>]*>", "", html))
    assert "".join(read_back.split()) == "".join(content.text.split())
