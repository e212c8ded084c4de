"""The lazy cascade gives what tokenising, compiling and matching everything gives."""

import cssselect2
import html5lib
import tinycss2
from hypothesis import given, settings
from hypothesis import strategies as st

import layoutlite

tags = st.sampled_from(["div", "span", "section"])
simple = st.sampled_from(
    [
        *(".a", ".b", r".c\:d", "#x", ".absent", "[title]", "[title=t]", "[class*=b]", "[class~=a]", ":root", ":empty"),
        *(":first-child", ":last-child", ":only-child", ":nth-child(odd)", ":nth-last-child(-n+2)", ":nth-of-type(2)"),
    ]
)
combinators = st.sampled_from([" ", " ", ">", " + ", "~"])


def compounds(parts):
    return tags | parts | st.just("*") | st.tuples(tags | parts, parts).map("".join)


def chains(compound):
    links = st.lists(st.tuples(compound, combinators).map("".join), max_size=2)
    return st.builds(lambda left, last: "".join(left) + last, links, compound)


lists = st.lists(chains(compounds(simple)), min_size=1, max_size=2).map(",".join)
functions = st.builds(":{}({})".format, st.sampled_from(["is", "where", "not"]), lists) | st.builds(
    ":has({}{})".format, combinators, tags | st.sampled_from([".a", ".b"])
)
selectors = st.lists(chains(compounds(simple | simple | functions)), min_size=1, max_size=2).map(", ".join)
noise = st.sampled_from(["", "", "/*}*/", 'x:"}";', "x:url(});", "*zoom:1;", "x:({;});"])
between = st.sampled_from(["", "", "", "\n", "/*{*/", "<!--", "@unknown{*{order:99}}", "@unknown;", ";", "}"])
rules = st.lists(st.tuples(between, selectors, noise, st.sampled_from(["", "", "!important"])), min_size=6, max_size=12)
attributes = st.sampled_from(["", "", "class=a", "class=b", "class='a b'", "class=c:d", "id=x", "title=t", "title"])
pieces = st.builds("<{0} {1}>".format, tags, attributes) | st.sampled_from(["<div></div>", "</div>", "</section>"])
trees = st.lists(pieces, min_size=20, max_size=40).map("".join)


def plain_cascade(css, html):
    """For each element, the rules that match it and the one that wins."""
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            declarations = tinycss2.parse_blocks_contents(rule.content)
            (order,) = [item for item in declarations if item.type == "declaration" and item.name == "order"]
            try:
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, order)
            except cssselect2.SelectorError:
                continue
    for element in cssselect2.ElementWrapper.from_html_root(html5lib.parse(html)).iter_subtree():
        matched = sorted((match[-1] for match in matcher.match(element)), key=lambda order: order.important)
        numbers = [order.value[0].int_value for order in matched]
        yield set(numbers), numbers[-1] if numbers else 0


def lazy_cascade(html, numbers):
    for node in layoutlite.render(html).select("*"):
        yield {number for number in numbers if node.style[f"--r{number}"] == "yes"}, int(node.style["order"])


@settings(max_examples=100)
@given(rules, trees)
def test_the_lazy_cascade_equals_the_plain_one(rules, tree):
    numbers = range(1, len(rules) + 1)
    css = "".join(f"@property --r{number}{{syntax:'*';inherits:false;initial-value:no}}" for number in numbers)
    for number, (before, selector, junk, importance) in zip(numbers, rules, strict=True):
        css += f"{before}{selector}{{{junk}--r{number}:yes;order:{number}{importance}}}"
    html = f"<!doctype html><style>{css}</style><body>{tree}"
    assert list(lazy_cascade(html, numbers)) == list(plain_cascade(css, html))
