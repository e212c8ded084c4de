import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from layoutlite.css.compute import Applied, compute_style, query_length, winning_declaration
from layoutlite.css.declarations import parse_block, supports
from layoutlite.css.descriptors import parse_feature_values, parse_font_face, parse_registration
from layoutlite.css.environment import Registration, Subject
from layoutlite.css.properties.table import LONGHANDS
from layoutlite.text.specs import FontSource
from tests.css.computed import environment, style_of, value_of


@pytest.mark.parametrize(
    "css",
    [
        "width: 1px; *width: 2px; _width: 3px; width: 4px\\9; width: 5px !ie",
        "content: ';width: 2px'; width: 1px",
        "background: url(a'b;c); width: 1px",
        "/* ; */ width /* : */ : 1px /* !important */; /* width: 2px",
        "a:hover { width: 2px; } width: 1px; @media print { width: 3px }",
        "--a: { b; c }; width: 1px; height: (; width: 2px",
        "w\\69 dth: 1PX",
        "width: calc(1px",
    ],
)
def test_error_recovery(css):
    assert value_of(css, "width") == "1px"


def test_only_what_could_move_a_box_is_reported():
    css = "cursor: hand; -moz-foo: 1; width: banana; shape-outside: none; writing-mode: vertical-rl; top: anchor(top)"
    assert parse_block(css).not_understood == ("writing-mode: vertical-rl", "top: anchor(top)")


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("display", "grid", True),
        ("position", "-webkit-sticky", False),
        ("writing-mode", "vertical-rl", True),
        ("scroll-behavior", "smooth", True),
        ("-webkit-touch-callout", "none", False),
        ("-webkit-backdrop-filter", "blur(1px)", False),
        ("--a", "0", True),
        ("color", "var(--a)", True),
    ],
)
def test_supports(name, value, expected):
    assert supports(name, value) is expected


@pytest.mark.parametrize(
    ("strongest", "width", "winner"),
    [("width: revert", 1, 0), ("width: revert-layer", 2, 1), ("inline-size: 4px", 4, 3)],
)
def test_reverting_rolls_back_to_an_earlier_origin_or_layer(strongest, width, winner):
    rules = [("width: 1px", True, 0), ("width: 2px", False, 0), ("width: 3px", False, 1), (strongest, False, 1)]
    applied = [Applied(parse_block(css).normal, is_user_agent, layer) for css, is_user_agent, layer in rules]
    style = compute_style(applied, None, "", environment(), Subject())
    assert style.width.fixed == width
    assert winning_declaration(applied, style, "width")[0] == winner


def test_lengths_in_queries():
    assert [query_length(text, environment()) for text in ("2em", "calc(50vw + 1px)", "2")] == [32, 501, None]
    assert query_length("2em", environment(), style_of("font-size: 10px")) == 20


def test_font_face():
    data = "data:font/woff2;base64," + "A" * 1000
    rule = parse_font_face(
        f"font-family: My Font; src: url(old.eot); src: local(Mine), nonsense, url({data}) format('woff2');"
        "font-weight: 700 300; unicode-range: U+4??, u+20-7f; size-adjust: 90%",
        "https://example.org/",
    )
    assert rule.family == "My Font"
    assert rule.sources == (FontSource("Mine", is_local=True), FontSource(data, format="woff2"))
    assert (rule.weight, rule.unicode_ranges, rule.size_adjust) == ((300, 700), ((0x400, 0x4FF), (0x20, 0x7F)), 0.9)
    assert parse_font_face("font-family: A", "") is None


def test_named_font_features():
    shared = environment()
    shared.feature_values |= parse_feature_values("'Inter', B", "@styleset { clear: 2 11 } @swash { fancy: x }")
    block = parse_block("font-family: A, inter; font-variant: tabular-nums styleset(clear) swash(fancy)")
    style = compute_style([Applied(block.normal, False, 0)], None, "", shared, Subject())
    assert style.font.spec.features == (("ss02", 1), ("ss11", 1), ("tnum", 1))


def test_a_registration_needs_an_initial_value_of_its_type():
    assert parse_registration("syntax: '*'; inherits: false") == Registration("*", False, None)
    assert parse_registration("syntax: '<length>'; inherits: true; initial-value: red") is None


FRAGMENTS = (
    "0 -1 2 1e99px 50% 1em 1fr 9deg a auto none span red 'a' , / ( ) [ ] { \\ ! calc( min( rgb( var(--a) repeat("
)


@settings(max_examples=300)
@given(st.sampled_from(sorted(LONGHANDS)), st.lists(st.sampled_from(FRAGMENTS.split()), max_size=6))
def test_an_invalid_declaration_changes_nothing(name, fragments):
    value = " ".join(fragments)
    assert supports(name, value) or parse_block(f"{name}: {value}").normal is None
    assert style_of(f"{name}: {value}").font_size >= 0
