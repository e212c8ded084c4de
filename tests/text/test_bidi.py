"""In each case capitals stand for Hebrew letters, and < > ^ for the controls RLI, LRI and PDI."""

import pytest

from layoutlite.text.bidi import embedding_levels, first_strong_level, visual_order

NOTATION = str.maketrans("ABC<>^", "אבג\u2067\u2066\u2069")


@pytest.mark.parametrize(
    ("text", "base", "levels"),
    [
        ("ab AB c", 0, "0001100"),
        ("AB ab c ", 1, "11122221"),
        ("A 1,2% B", 0, "11222211"),
        ("ا 12% ب", 1, "1122111"),
        ("A b(c) C", 1, "11222211"),
        ("a B(C)", 0, "001111"),
        ("a <b C^ 1", 0, "000211000"),
        ("A >b^ B", 0, "1112111"),
        ("\u2068A b^c", 0, "011200"),
        ("a\u202ebc\u202cd", 0, "001110"),
        ("A \tB", 0, "1001"),
        ("A\n1", 0, "100"),
    ],
)
def test_levels(text, base, levels):
    assert "".join(map(str, embedding_levels(text.translate(NOTATION), base))) == levels


def test_left_to_right_text_has_no_levels():
    assert embedding_levels("déjà 漢字", 0) is None


def test_embeddings_stop_at_the_greatest_depth():
    assert max(embedding_levels("\u202b" * 1000 + "a", 0)) == 126


@pytest.mark.parametrize(("text", "level"), [("12 a", 0), ("(A) a", 1), ("<A^ a", 0), ("12", None), ("…", None)])
def test_first_strong_level(text, level):
    assert first_strong_level(text.translate(NOTATION)) == level


def test_visual_order():
    assert visual_order([0, 1, 2, 2, 1, 0]) == [0, 4, 2, 3, 1, 5]
