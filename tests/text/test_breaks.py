"""In each case ÷ marks where a line may break."""

from itertools import pairwise

import pytest

from layoutlite.text.breaks import break_opportunities, graphemes


def assert_breaks(marked, **rules):
    text = marked.replace("÷", "")
    offsets = [0, *break_opportunities(text, **rules), len(text)]
    assert "÷".join(text[start:end] for start, end in pairwise(offsets)) == marked


@pytest.mark.parametrize(
    "marked",
    [
        "",
        " ÷one  ÷two ",
        "a ÷) ÷!",
        "well-÷to-÷do ÷1-÷2 ÷-3 ÷a-$",
        "http://example.org/a.b?÷c=d&e",
        "f(x) ÷a.÷(b) ÷what?'",
        "©\xa0“a”(b) ÷«c?» ÷d-÷\xa0e",
        "и/÷или ÷a/b",
        "soft\xad÷ware ÷a\u200b÷b ÷a\xa0b ÷a\u2060—÷b",
        "one÷—÷two ÷1–÷2 ÷l·l ÷“a”b",
        "a÷\ufffc÷\ufffc.",
        "漢÷字。÷「あ÷っ」÷abc÷漢",
        "漢÷“字”÷漢",
        "한÷국÷어 ÷€12.50÷円 ÷50％",
        "😀÷👨‍👩‍👧÷👍🏽÷🇫🇷÷🇩🇪",
        "مَرْحَبًا، ÷بكم",
        "ไป÷โรง÷เรียน",
    ],
)
def test_normal(marked):
    assert_breaks(marked)


@pytest.mark.parametrize(
    ("marked", "rules"),
    [
        ("a÷b÷1.÷c ÷(d÷e\u0301)", {"word_break": "break-all"}),
        ("한국어 ÷漢字。÷あ", {"word_break": "keep-all"}),
        ("あっ÷あー", {"line_break": "strict"}),
        ("人÷々", {"line_break": "loose"}),
        ("a÷.÷\xa0÷e\u0301", {"line_break": "anywhere"}),
        ("漢÷“a”÷漢", {"language": "zh-CN"}),
    ],
)
def test_tailorings(marked, rules):
    assert_breaks(marked, **rules)


@pytest.mark.parametrize("clusters", [["a", "é", "漢"], ["e\u0301", "👨‍👩‍👧", "🇫🇷", "🇩🇪", "\r\n"], []])
def test_graphemes(clusters):
    assert graphemes("".join(clusters)) == clusters
