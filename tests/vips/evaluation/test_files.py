import json

import pytest
from click.testing import CliRunner

import layoutlite
import vips
from tests.support import CORPUS, render_body
from vips.cli import main

GAZETTE = CORPUS / "pages" / "gazette.html"
SQUARE = [[0, 0], [0, 9], [9, 9], [9, 0], [0, 0]]


def document(*segments, **changes):
    return json.dumps({"id": "p", "width": 9, "height": 9, "segmentations": {"s": segments}} | changes)


def run(*arguments):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)])


def test_the_export_has_a_closed_ring_of_whole_pixels_for_each_leaf():
    page = render_body("<img style='position: absolute; left: 10.5px; top: 20px; width: 30px; height: 40.25px' src=a>")
    assert vips.as_webis(page, {"mine": vips.segment(page)}, "000001")["id"] == "000001"
    leaf = next(vips.segment(page).leaves())
    (ring,), *_ = vips.as_webis(page, {"mine": vips.segment(page)})["segmentations"]["mine"][0]
    assert ring[0] == ring[-1] and all(type(number) is int for point in ring for number in point)
    assert layoutlite.Rect.from_edges(*ring[0], *ring[2]).contains(leaf.rect)


def test_an_export_agrees_with_itself_over_all_atoms(tmp_path):
    page = layoutlite.render_file(GAZETTE)
    exported = vips.as_webis(page, {"vips": vips.segment(page)})
    assert list(exported) == ["id", "width", "height", "segmentations"]
    (path := tmp_path / "ours.json").write_text(json.dumps(exported))
    rows = json.loads(run(path, path, "--page", GAZETTE, "--json").stdout)["scores"]
    assert {row["atoms"]: row["f1"] for row in rows} == {"pixels": 1, "nodes": 1, "characters": 1}


def test_each_segmentation_is_scored_against_each(tmp_path):
    third = [[0, 0], [0, 3], [9, 3], [9, 0], [0, 0]]
    (ours := tmp_path / "a").write_text(document(segmentations={"all": [[[SQUARE]]], "top": [[[third]]]}))
    (truth := tmp_path / "b").write_text(document([[SQUARE]], id="q"), encoding="utf-16")
    result = run(ours, truth)
    assert result.stdout.splitlines() == [
        "segmentation  truth  atoms   precision  recall  f1",
        "all           s      pixels  1.0000     1.0000  1.0000",
        "top           s      pixels  1.0000     0.1111  0.2000",
    ]
    assert "different pages" in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<html>", "not JSON"),
        ("[" * 1_000_000, "not JSON"),
        ("[]", "must be an object"),
        ('{"format": "vips-blocks"}', "--webis"),
        (document(width=0), "above zero"),
        (document(height="9"), "height must be a number"),
        (document(height=float("nan")), "height must be a number"),
        (document(segmentations={}), "at least one name"),
        (document(7), "['s'][0] must be a list of polygons"),
        (document([SQUARE]), "['s'][0][0][0][0] must be a point"),
        (document([[SQUARE]], [[SQUARE[:-1]]]), "['s'][1][0][0] must be a closed ring"),
        (document([[[[1e300, 0]]]]), "must be a number within"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_one_line_that_names_the_place(tmp_path, text, message):
    (path := tmp_path / "bad.json").write_text(text)
    result = run(path, path)
    assert result.exit_code == 1
    assert result.stderr.count("\n") == 1 and "bad.json: " in result.stderr and message in result.stderr


def test_a_missing_file_is_an_input_error(tmp_path):
    with pytest.raises(layoutlite.InputError, match="No such file"):
        vips.read_webis(tmp_path / "absent.json")
