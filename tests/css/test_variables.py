import pytest

from layoutlite.css.environment import Registration
from tests.css.computed import value_of
from tests.support import render_body


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        ("--a: 3px >> --b: 0 >> width: var(--a)", "3px"),
        ("--a: 1px; --b: var(--a) >> --a: 2px; width: var(--b)", "1px"),
        ("--a: 2em >> font-size: 10px; width: var(--a)", "20px"),
        ("width: var(--a, var(--b, calc(1px + 2px)))", "3px"),
        ("width: 5px; width: var(--a)", "auto"),
        ("width: 5px; width: var(a)", "5px"),
        ("--A: 1px; width: VAR(--a, 2px)", "2px"),
        ("--a: 10; width: var(--a)px", "auto"),
        ("--a: ; width: var(--a) 3px", "3px"),
        ("--a: 1px; --a: ); width: var(--a)", "1px"),
        ("--a: 1px >> --a: initial; width: var(--a, 2px)", "2px"),
        ("--a: var(--b); --b: var(--a, 1px); width: var(--b, 7px)", "7px"),
        ("--a: var(--a); --b: var(--a, 1px); width: var(--b, 7px)", "1px"),
        ("width: 4px >> width: var(--a, inherit)", "4px"),
        ("width: calc(env(safe-area-inset-top, 9px) + env(unknown, 2px))", "2px"),
    ],
)
def test_substitution(css, expected):
    assert value_of(css, "width") == expected


def test_a_longhand_overrides_part_of_a_substituted_shorthand():
    assert value_of("--a: 1px 2px; margin: var(--a); margin-top: 0", "margin") == "0px 2px 1px"


def test_a_value_that_doubles_at_every_step_is_cut_off():
    doubling = "".join(f"--v{n + 1}: var(--v{n}) var(--v{n});" for n in range(60))
    assert value_of(f"--v0: x; {doubling} width: var(--v60, 1px)", "width") == "1px"


def test_a_long_chain_does_not_exhaust_the_stack():
    chain = "".join(f"--v{n + 1}: var(--v{n});" for n in range(5000))
    assert value_of(f"--v0: 1px; {chain} width: var(--v5000, 2px)", "width") == "2px"


@pytest.mark.parametrize(
    ("inherits", "css", "expected"),
    [
        (True, "--a: 2em; font-size: 10px >> font-size: 50px", "20px"),
        (True, "--a: red", "7px"),
        (False, "--a: 1px", "1px"),
        (False, "--a: 1px >> color: red", "7px"),
        (False, "--a: 1px >> --a: inherit", "1px"),
    ],
)
def test_registered_properties(inherits, css, expected):
    registrations = {"--a": Registration("<length>", inherits, "7px")}
    assert value_of(f"{css}; width: var(--a)", "width", registrations=registrations) == expected


def test_typed_attributes():
    page = render_body('<p size=12 style="margin: attr(size px) attr(other type(<length>), 3px)">')
    assert page.select("p")[0].style["margin"] == "12px 3px"


def test_an_attribute_in_a_custom_property_is_each_elements_own():
    page = render_body("<style>p { --w: attr(w px) } b { left: var(--w) }</style><p w=1><b></b><p w=2><b></b>")
    assert [node.style["left"] for node in page.select("b")] == ["1px", "2px"]
