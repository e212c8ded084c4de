import pytest

import layoutlite
from layoutlite.errors import LimitError
from tests.support import render_body

URL = "https://example.org/"
GREEN = "rgb(0, 128, 0)"


def color(css, html="<div class=a><p id=p class=b>x</p></div>", **options):
    return render_body(f"<style>{css}</style>{html}", **options).select("#p")[0].style["color"]


def sheets(**files):
    resources = {URL + name: text if isinstance(text, bytes) else text.encode() for name, text in files.items()}
    return {"url": URL, "resources": resources}


@pytest.mark.parametrize(
    "css",
    [
        "#p{color:green} .b{color:red}",
        "p{color:green!important} #p{color:red}",
        "p{color:green} p,.absent:unknown{color:red}",
        "p{color:green} @layer a{#p{color:red}}",
        "@layer b,a; @layer a{p{color:green}} @layer b{#p{color:red}}",
        "@layer a{p{color:green!important}} #p{color:red!important}",
        "@layer a{p{color:green} @layer b{#p{color:red}}}",
        "@layer{p{color:green}} @layer{p{color:red} p{color:revert-layer}}",
        ".a{> p{color:green}} p{color:red}",
        "p{color:red; @media all{color:red} color:green}",
        ".absent{p:not(&){color:green}}",
        "@scope(.a){p{color:green}} @scope(body){p{color:red}}",
        "p{color:green} @scope(body) to (.a){p{color:red}}",
        "@scope(p){color:green}",
        "@supports (display:grid) and (not (display:none-such)) and selector(:has(a)){p{color:green}}",
        "p{color:green} @supports (top:0) and (top:0) or (top:0){p{color:red}}",
        "@namespace s url(http://www.w3.org/2000/svg); p{color:green} s|p{color:red}",
        "@property --c{syntax:'<color>';inherits:false;initial-value:green} .a{--c:red} p{color:var(--c)}",
        ".a{container:n/inline-size;width:300px} @container n (200px < width < 400px){p{color:green}}",
        "p{color:green} @container (width > 0){p{color:red}}",
        ".a{--t:1} @container style(--t:1){p{color:green}}",
    ],
)
def test_the_right_rule_wins(css):
    assert color(css) == GREEN


@pytest.mark.parametrize(
    ("query", "holds"),
    [
        ("only screen and (min-width:1366px)", True),
        ("print, (80em <= width < 90em)", True),
        ("not print and (width:1px)", True),
        ("(hover) and (not (scripting)) and (min-resolution:96dpi)", True),
        ("(orientation:portrait) or (min-aspect-ratio:16/10)", True),
        ("(width > 1366px)", False),
        ("(-webkit-min-device-pixel-ratio:1.5)", False),
        ("not (unknown)", False),
        ("screen and(color)", False),
        (r"screen\9", False),
        (r"(min-width:0\0)", False),
    ],
)
def test_media_queries(query, holds):
    assert (color(f"@media {query}{{p{{color:green}}}}") == GREEN) == holds


@pytest.mark.parametrize(
    "attributes", ["media=print", "disabled", "type=text/less", "title=other", "rel='alternate stylesheet'"]
)
def test_links_that_do_not_apply(attributes):
    html = f"<link rel=stylesheet href=a title=main><link {attributes} rel=stylesheet href=b><p id=p>"
    assert color("", html, **sheets(a="p{color:green}", b="p{color:red}")) == GREEN


def test_imports_have_conditions_and_layers_and_may_be_circular():
    css = "@import 'a'; @import url(b) layer; @import 'b' print; @import 'b' supports(no:no); i{} @import 'b';"
    assert color(css, **sheets(a="@import 'c';", c="@import 'a'; p{color:green}", b="#p{color:red}")) == GREEN


def test_a_long_chain_of_imports_is_refused():
    with pytest.raises(LimitError, match="import_depth"):
        color("@import 's0';", **sheets(**{f"s{n}": f"@import 's{n + 1}';" for n in range(40)}))


def test_a_sheet_is_read_in_its_declared_encoding():
    sheet = '@charset "koi8-r"; .ж{color:green}'.encode("koi8-r")
    assert color("@import 'a';", "<p id=p class=ж>", **sheets(a=sheet)) == GREEN


def test_quirks_mode_ignores_the_case_of_classes():
    assert layoutlite.render("<style>.aB{color:green}</style><p class=Ab>").select("p")[0].style["color"] == GREEN


@pytest.mark.parametrize(
    ("inner", "outer"),
    [
        (":host(.h){color:green}", ""),
        (":host{color:red}", "div{color:green}"),
        ("::slotted(p){color:green!important} p{color:red}", "#p{color:red!important}"),
        ("slot{color:green}", "slot{color:red}"),
        ("slot{color:red}", "div::part(s){color:green}"),
    ],
)
def test_shadow_trees(inner, outer):
    shadow = f"<template shadowrootmode=open><style>{inner}</style><slot part=s></slot></template>"
    assert color(outer, f"<div class=h>{shadow}<p id=p></p></div>") == GREEN


@pytest.mark.parametrize(
    ("html", "name", "value"),
    [
        ("<font id=p color=chucknorris>", "color", "rgb(192, 0, 0)"),
        ("<font id=p size=+2>", "font-size", "24px"),
        ("<font id=p face='a;color:red'>", "color", "rgb(0, 0, 0)"),
        ("<table cellpadding=5><td id=p>", "padding-top", "5px"),
        ("<table border=4><td id=p>", "border-top-width", "1px"),
        ("<img id=p align=right>", "float", "right"),
        ("<p id=p dir=auto>1 אב", "direction", "rtl"),
        ("<style>@layer{p{display:flex}}</style><p id=p hidden>", "display", "flex"),
        ("<body link=green><a id=p href=x>", "color", GREEN),
    ],
)
def test_presentational_attributes(html, name, value):
    assert render_body(html).select("#p")[0].style[name] == value


def test_explain_finds_the_inherited_declaration():
    page = render_body("<style>i, .a{font:20px serif!important}</style><div class=a><p>x")
    explanation = page.select("p")[0].explain("font-size")
    assert (explanation.selector, explanation.value, explanation.important) == (".a", "20px serif", True)
    assert page.select("p")[0].explain("float") is None


@pytest.mark.parametrize("rule", ["p{writing-mode:vertical-rl}", "p::first-line{font-size:2em}"])
def test_only_css_that_applies_is_reported_as_unsupported(rule):
    css = f"<style>{rule}</style>"
    assert [diagnostic.kind for diagnostic in render_body(css + "<p>x").diagnostics] == ["unsupported-css"]
    assert not list(render_body(css).diagnostics)


@pytest.mark.parametrize("opening", ["@media all{", "&&{", "@scope(div){", "@layer{", "(", "@media " + "(" * 9])
def test_absurd_nesting_is_survived(opening):
    assert color("p{color:green} div{" + opening * 600) == GREEN
