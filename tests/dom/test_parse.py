import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from layoutlite.diagnostics import Diagnostics
from layoutlite.dom.construction import names
from layoutlite.dom.parse import PARSERS
from layoutlite.dom.tree import Element
from layoutlite.dom.xpath import XPaths
from layoutlite.errors import LayoutliteError, LimitError
from layoutlite.version import is_compiled
from tests.dom.trees import body, outline, parse

each_parser = pytest.mark.parametrize("parser", PARSERS)


@each_parser
@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("a<!-- -->b</x>c", "'a' 'bc'"),
        ("<b>1<p>2</b>3", "b('1') p(b('2') '3')"),
        ("<a><b><i><u><s><p>1</a>2", "a(b(i(u(s)))) i(u(s(p(a('1') '2'))))"),
        ("<table>a<tr><td>b</td>c<i>d", "'ac' i('d') table(tbody(tr(td('b'))))"),
        ("<table><td><pre>\na", "table(tbody(tr(td(pre('a')))))"),
        ("<p>a<template><tr><td>b</template>c", "p('a' template 'c')"),
        ("<select><div>a</div><option>b<hr><option>c<input>", "select(div('a') option('b') hr option('c')) input"),
        ("a<noscript><p>b</noscript>", "'a' noscript(p('b'))"),
        ("<p>a<dialog>b</dialog><p>c<search>", "p('a') dialog('b') p('c') search"),
        ("<svg><foreignobject><p>a</p></foreignobject><tr/><b>", "svg:svg(svg:foreignObject(p('a')) svg:tr) b"),
        ("<math><mi><i></i></mi><![CDATA[<a>]]>", "math:math(math:mi(i) '<a>')"),
        ("<ruby><rb>a<rt>b<rb>c", "ruby(rb('a') rt('b') rb('c'))"),
        ("a<script><!--<script></script>--></script>b", "'a' script('<!--<script></script>-->') 'b'"),
        ("<textarea>\r\n&lt;<b>\r</textarea>", r"textarea('<<b>\n')"),
        ("a\ud800<p title='b", "'a\ufffd'"),
    ],
)
def test_tree(html, expected, parser):
    assert outline(body(parse(html, parser)).children) == expected


@each_parser
@pytest.mark.parametrize(
    ("doctype", "mode"),
    [
        ("", "quirks"),
        ("<?xml version='1.0'?>\n<!-- a --><!DOCTYPE html>", "no-quirks"),
        ("a<!doctype html>", "quirks"),
        ('<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">', "quirks"),
        ('<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "loose.dtd">', "limited-quirks"),
    ],
)
def test_mode(doctype, mode, parser):
    assert parse(doctype + "<p>", parser).mode == mode


TAGS = names(
    "a b font p div span li dd ul table tr td tbody caption colgroup col select option optgroup input hr br form "
    "button h1 pre textarea title script noscript head body html template svg math mi foreignObject object ruby rt"
)
PIECES = [f"<{slash}{tag}>" for tag in sorted(TAGS) for slash in ("", "/")] + ["x", " ", "<!---->", "<font size=1>"] * 5


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_parsers_agree(html):
    assert outline([parse(html).root]) == outline([parse(html, "native").root])


def depth_of(node):
    depth = 0
    while node is not None:
        node, depth = node.parent, depth + 1
    return depth


@each_parser
@pytest.mark.parametrize("tag", ["<div>", "<font size={}>", "<table><tr><td>", "<p><b id={}>"])
def test_unclosed_tags_keep_their_text_within_bounded_depth(tag, parser):
    document = parse("".join(tag.format(number) + "x" for number in range(1500)), parser)
    assert sum(not isinstance(node, Element) for node in document.nodes) == 1500
    assert depth_of(document.nodes[-1]) <= 514
    assert len(document.nodes) < 60_000


@each_parser
def test_elements_past_depth_512_become_siblings(parser):
    document = parse("<div>" * 512 + "a<p>b" + "</div>" * 512 + "c", parser)
    assert outline(document.nodes[-6].parent.children) == "div div('a') p('b')"
    assert document.nodes[-1].parent is body(document)


@each_parser
def test_shadow_tree_takes_children_into_slots(parser):
    document = parse(
        "<div><template shadowrootmode=open><slot name=a></slot><slot></slot><slot name=c>fallback</slot></template>"
        "text<b slot=a></b><i slot=none></i></div>",
        parser,
    )
    (host,) = body(document).children
    named, default, unused = host.flat_children
    assert [outline(slot.flat_children) for slot in (named, default, unused)] == ["b", "'text'", "'fallback'"]
    assert (host.children[1].parent, host.children[1].flat_parent, named.host) == (host, named, host)
    assert XPaths(document).of(unused) == "/html[1]/body[1]/div[1]/#shadow/slot[3]"


def test_xpaths_count_siblings_of_one_name():
    document = parse("<p>a</p><div></div><p>b<br>c")
    assert XPaths(document).of(document.nodes[-1]) == "/html[1]/body[1]/p[2]/text()[2]"


def test_first_base_with_an_address_wins():
    assert parse("<base target=_top><base href=../b/><base href=/c/>").base_url == "https://example.com/b/"


@pytest.mark.parametrize(
    ("content", "targets"),
    [("0; URL='next'", ["https://example.com/a/next"]), ("5,/b", ["https://example.com/b"]), ("30", [])],
)
def test_refresh_says_where_to(content, targets):
    diagnostics = Diagnostics()
    parse(f'<meta http-equiv=Refresh content="{content}">', diagnostics=diagnostics)
    assert [found.subject for found in diagnostics if found.kind == "redirect"] == targets


def xhtml(content, doctype=""):
    html = f'{doctype}<html xmlns="http://www.w3.org/1999/xhtml"><body>{content}</body></html>'
    return parse(html, content_type="application/xhtml+xml")


def test_xhtml_is_xml():
    document = xhtml("<div/><p>&eacute;<![CDATA[&lt;]]></p><s:svg xmlns:s='http://www.w3.org/2000/svg'/>")
    assert (outline(body(document).children), document.mode) == ("div p('é&lt;') svg:svg", "no-quirks")


def test_broken_xhtml_is_read_as_html():
    assert outline(body(xhtml("a<br>b")).children) == "'a' br 'b'"


def test_xhtml_reads_no_entity(tmp_path):
    (tmp_path / "note").write_text("private")
    document = xhtml("&e;", f'<!DOCTYPE html [<!ENTITY e SYSTEM "{(tmp_path / "note").as_uri()}">]>')
    assert "private" not in outline([document.root])


@each_parser
def test_limit_on_nodes(parser):
    with pytest.raises(LimitError, match="nodes=100"):
        parse("<br>" * 101, parser, nodes=100)


@pytest.mark.skipif(is_compiled(), reason="a compiled module is imported only once")
def test_missing_extra_names_its_command(monkeypatch):
    monkeypatch.delitem(sys.modules, "layoutlite.dom.native", raising=False)
    monkeypatch.setitem(sys.modules, "selectolax.lexbor", None)
    with pytest.raises(LayoutliteError, match=r"pip install .\.\[fast\]"):
        parse("", "native")
