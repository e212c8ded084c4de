import pytest

from layoutlite import Gap, read_runs, read_text
from tests.support import render_body


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<div>one</div><div>two</div>", "one\ntwo"),
        ("un<b>bro</b>ken", "unbroken"),
        ("<a style='margin-right: 8px'>one</a><a>two</a>", "one two"),
        ("(<code style='padding: 4px'>one</code>), two", "(one), two"),
        ("one<img width=9 height=9>two", "one two"),
        ("one <span style='visibility: hidden'>no</span> two", "one two"),
        ("hy<b>&shy;</b>phen", "hyphen"),
        ("<ruby>東<rt>とう</rt></ruby><ruby>京<rt>きょう</rt></ruby>", "東京"),
        ("<p><span style='float: left; font-size: 3em'>O</span>nce", "Once"),
        ("<p><span style='float: left'>Note</span>this", "Note\nthis"),
        ("<div style='display: flex'><p style='order: 1'>second<p>first</div>", "first\nsecond"),
        ("<div style='display: flex; flex-direction: column-reverse'><p>second<p>first</div>", "first\nsecond"),
        ("<pre><b>a</b>\n\n<b>b</b>\n  <b>c</b></pre>", "a\n\nb\n  c"),
    ],
)
def test_text(html, text):
    assert render_body(html).root.text == text


def test_runs_tell_a_line_break_from_a_paragraph():
    runs = read_runs([render_body("a <b>b</b>c<br>d<br><br>e<p>f").root])
    assert [run.gap for run in runs[1:]] == [Gap.SPACE, Gap.NONE, Gap.LINE, Gap.PARAGRAPH, Gap.PARAGRAPH]


def test_nodes_with_others_between_them_stay_apart():
    assert read_text(render_body("<b>a</b> and <b>b</b><b>c</b><p><b>d</b>").select("b")) == "a bc\nd"
