import pytest

from layoutlite.css.selectors import matching
from layoutlite.css.selectors.parser import Context, parse_selector
from tests.support import render_body

PAGE = """
<div id=a class="x Y" lang=en-GB><p id=b title="one two"></p><i id=c>c</i><p id=d class=x dir=auto>אב</p></div>
<my-tag id=e><a id=f href></a><svg id=g viewBox="0 0 1 1"></svg></my-tag>
<form id=h><fieldset disabled><legend><input id=i required></legend><input id=j placeholder=x></fieldset>
<input id=k type=RADIO name=r checked><input id=l type=radio name=r checked>
<select><option id=m><option id=n></select><input id=o type=number max=3 value=4>
<button id=p></button><input type=submit></form>
"""


@pytest.fixture(scope="module")
def page():
    return render_body(PAGE)


@pytest.mark.parametrize(
    ("selector", "ids"),
    [
        ("DIV > P", "bd"),
        (".y", ""),
        ("#b ~ .x, #b + *", "cd"),
        ("[title~=two]", "b"),
        ("[title^='']", ""),
        ("[class*=y i]", "a"),
        ("[type=radio]", "kl"),
        ("[viewbox]", "g"),
        ("div :nth-child(2 of p)", "d"),
        ("div :nth-last-of-type(-n + 1)", "cd"),
        ("div :empty", "b"),
        ("div:has(> p + i), p:has(~ .x)", "ab"),
        (":is(i, :unknown)", "c"),
        ("div > :not(p, :hover)", "c"),
        (":dir(rtl)", "d"),
        ("i:lang(en)", "c"),
        (":not(:defined)", "e"),
        (":any-link", "f"),
        ("input:disabled", "j"),
        (":checked", "lm"),
        (":default", "klp"),
        (":placeholder-shown", "j"),
        (":invalid:not(fieldset)", "hio"),
        (":out-of-range", "o"),
        ("p::before", ""),
    ],
)
def test_matches(page, selector, ids):
    assert [node.xpath for node in page.select(selector)] == [page.select(f"#{id}")[0].xpath for id in ids]


@pytest.mark.parametrize(
    "selector",
    [
        *("a>", ">a", "a,", "#1", ".1", "a/**/b", "[a=1]", "[a|]", "[*]", "x|a", "&a", ":not()", ":has(:has(a))"),
        *(":nth-child(+)", ":nth-child(2n+)", ":matches(a)", "::-moz-x", ":-ms-x", "::before.a", "::before:hover"),
        *("::before>a", ":not(::before)", "::slotted(a>b)", ":not(" * 100 + "a", "a+" * 1000 + "a"),
    ],
)
def test_rejects(page, selector):
    with pytest.raises(ValueError, match="invalid selector"):
        page.select(selector)


@pytest.mark.parametrize("selector", ["::-webkit-any-name", "::-webkit-scrollbar:horizontal", ":visited", ":is()"])
def test_accepts_and_never_matches(page, selector):
    assert page.select(selector) == []


def test_specificity_orders_selectors():
    ordered = [":where(#a)", "a", "a::before", "[a]", ":nth-child(1 of a)", ":is(a, #a)", ":not(#a) a"]
    values = [parse_selector(text, Context()).specificity for text in ordered]
    assert values == sorted(set(values))


@pytest.mark.parametrize(
    ("html", "selector"),
    [
        ("<p></p>" * 2000, "b ~ p ~ p, p:has(~ b), p:nth-last-child(9999 of p)"),
        ("<div>" * 500, "b " + ":is(div div) " * 12 + ", div:has(div div b)"),
    ],
    ids=["wide", "deep"],
)
def test_work_grows_linearly(monkeypatch, html, selector):
    page = render_body(html)
    calls = []
    neighbour = matching._neighbour
    monkeypatch.setattr(matching, "_neighbour", lambda *arguments: calls.append(0) or neighbour(*arguments))
    assert page.select(selector) == []
    assert len(calls) < 100 * html.count("<")
