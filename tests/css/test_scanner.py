import pytest

from layoutlite.css.lexing import split_commas, unescape
from layoutlite.css.scanner import DECLARATIONS, scan_sheet


def cut(rules):
    return [(rule.name, rule.prelude.strip(), rule.body) for rule in rules]


@pytest.mark.parametrize(
    "body",
    ['content:"}"', "a:url(}/*)", "/*}*/", r"a:\}", "a:(((([}]))))", "a:{{{}}}", 'a:"cut\n', "a:url(it's)"],
)
def test_a_block_ends_at_its_own_brace(body):
    assert cut(scan_sheet("a{" + body + "}b{}")) == [("", "a", body), ("", "b", "")]


def test_stray_text_joins_the_next_prelude():
    assert [rule.prelude for rule in scan_sheet("a{};b{}}c{}d")] == ["a", ";b", "}c"]


def test_the_end_of_the_sheet_closes_everything():
    (media,) = scan_sheet("@MEDIA/**/all{a{b:c(")
    assert (media.name, media.prelude, cut(media.rules())) == ("media", "all", [("", "a", "b:c(")])


def test_html_comment_marks_are_skipped_at_the_top_only():
    (media,) = scan_sheet("<!-- @media all{<!-- a{}} -->")
    assert media.rules()[0].prelude == "<!-- a"


def test_nested_rules_part_the_declarations():
    (rule,) = scan_sheet("a{--x:{y};b:hover{c:d}e:f}")
    assert cut(rule.contents()) == [(DECLARATIONS, "", "--x:{y};"), ("", "b:hover", "c:d"), (DECLARATIONS, "", "e:f")]


def test_keys_lie_outside_brackets():
    assert scan_sheet(r'p:not(.a) .B, [x=".c"], #\31 d\:e{}')[0].keys == (".b", "", "#1d:e")


def test_commas_in_brackets_and_strings_do_not_split():
    assert split_commas('a(,) , ",",') == ["a(,)", '","', ""]


def test_impossible_code_points_are_replaced():
    assert unescape(r"\0 \d800\110000\41") == "\ufffd\ufffd\ufffdA"
