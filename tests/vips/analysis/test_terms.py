from math import log

import pytest

import layoutlite
import vips
from tests.support import CORPUS, render_body

RUNNING = "<p>It was there that they had all been, and so it was for those of us who were not."
"""Stop words alone, which set the running text and add no term."""

WORKED = "<title>Tide and harbour</title><p>tide <b>ferry</b> the seal tide quay <i>tide</i> of seal ferry"
"""Eight terms. The outer quarters hold tide, ferry, seal, ferry, so position is out of 2·4 + 8 = 16."""


def counts(html):
    return vips.terms(render_body(html)).counts


def emphasised(html):
    return list(counts(html + RUNNING).emphasised)


def test_acc_against_values_worked_on_paper():
    terms = vips.terms(render_body(WORKED))
    assert terms.criteria() == {
        "tide": (3 / 8, 1 / 2, 5 / 16, 1 / 2),
        "ferry": (2 / 8, 0, 6 / 16, 1 / 2),
        "seal": (2 / 8, 0, 4 / 16, 0),
        "quay": (1 / 8, 0, 1 / 16, 0),
        "harbour": (0, 1 / 2, 0, 0),
    }
    expected = {"tide": 0.40625, "ferry": 0.3125, "seal": 0.15, "harbour": 0.075, "quay": 0.05625}
    assert terms.weights() == pytest.approx(expected)
    assert list(terms.weights()) == list(expected)
    assert terms.weights("acc", vips.Coefficients(0, 0, 1, 0))["ferry"] == 0.375


def test_the_plain_functions():
    terms = vips.terms(render_body(WORKED))
    assert terms.weights("binary") == {"ferry": 1, "quay": 1, "seal": 1, "tide": 1}
    assert terms.weights("tf") == {"tide": 3, "ferry": 2, "seal": 2, "quay": 1}
    assert terms.weights("augmented-tf") == pytest.approx({"tide": 1, "ferry": 5 / 6, "seal": 5 / 6, "quay": 2 / 3})


def test_idf_over_a_collection():
    pages = [counts("tide tide ferry ferry ferry seal"), counts("tide seal"), counts("seal"), counts("seal quay")]
    assert vips.term_vectors(pages, "tf-idf")[0] == pytest.approx({"ferry": 3 * log(4), "tide": 2 * log(2), "seal": 0})
    assert vips.term_vectors(iter(pages), "binary-idf")[1] == pytest.approx({"tide": log(2), "seal": 0})
    idf = vips.inverse_frequencies(pages)
    assert vips.term_vectors([counts("quay otter")], "tf-idf", idf=idf) == [pytest.approx({"quay": log(4)})]


def test_a_criterion_with_nothing_to_count_is_zero():
    assert vips.terms(render_body("tide")).weights() == pytest.approx({"tide": 0.6})
    assert vips.terms(render_body("<title>tide</title>")).weights() == {"tide": 0.15}
    assert vips.terms(render_body("")).weights("augmented-tf") == {}


@pytest.mark.parametrize(
    "html",
    [
        *[f"<{tag}>tide</{tag}>" for tag in ("h1", "h6", "strong", "b", "em", "i", "u", "big")],
        *[
            f"<style>.x {{ {declaration} }}</style><div class=x><span>tide</span></div>"
            for declaration in (
                "font-weight: 600",
                "font-size: 120%",
                "text-decoration: underline",
                "text-transform: uppercase",
                "font-variant: small-caps",
                "color: #c00",
            )
        ],
        "<style>body { color: #888 }</style><span style='color: black'>tide</span>",
        "<a href=/a>ferry and the like</a> <a href=/b style='color: red'>tide</a>",
        "t<b>ide</b> <b>f</b>erry",
    ],
)
def test_what_is_emphasised(html):
    assert emphasised(html) == ["tide"]


@pytest.mark.parametrize(
    "html",
    [
        "<style>b { font-weight: normal }</style><b>tide</b>",
        "<style>h1 { font: inherit }</style><h1>tide</h1>",
        "<style>body { font: italic bold 30px serif; color: red; text-transform: uppercase }</style><b>tide</b>",
        "<a href=/a>tide</a>",
        "<small style='color: #999'>tide</small>",
        "<div style='background: black; color: white'>tide</div>",
        "<u><span style='display: inline-block'>tide</span></u>",
        "<span style='text-transform: uppercase'>港口</span>",
    ],
)
def test_what_is_not_emphasised(html):
    assert counts(html + RUNNING).text
    assert emphasised(html) == []


def test_each_emphasis_names_its_declaration():
    sheets = {"a.css": "@import 'b.css';", "b.css": ".key { font: bold 1em serif } div { text-decoration: underline }"}
    html = f"<link rel=stylesheet href=a.css><div><span class=key>spring tide</span></div>{RUNNING}"
    resources = {f"https://a.example/{name}": sheet for name, sheet in sheets.items()}
    (emphasis,) = vips.terms(render_body(html, url="https://a.example/", resources=resources)).emphases()["tide"]
    assert emphasis.text == "spring tide"
    assert list(map(str, emphasis.causes)) == [".key { font: bold 1em serif }", "div { text-decoration: underline }"]
    assert emphasis.causes[0].sheet == "https://a.example/b.css"


def test_a_reset_is_not_taken_for_the_cause():
    html = (
        f"<style>span {{ font-size: 100% }} .big {{ font-size: 2em }}</style><div class=big><span>tide</div>{RUNNING}"
    )
    (emphasis,) = vips.terms(render_body(html)).emphases()["tide"]
    assert list(map(str, emphasis.causes)) == [".big { font-size: 2em }"]


@pytest.mark.parametrize(
    "style",
    [
        "display: none",
        "visibility: hidden",
        "opacity: 0",
        "font-size: 0",
        "position: absolute; left: -9999px",
        "height: 0; overflow: hidden",
        "color: transparent",
        "color: white",
        "color: navy; background: navy",
    ],
)
def test_hidden_text_never_counts(style):
    assert counts(f"tide<div style='{style}'>casino</div>{RUNNING}").text == {"tide": 1}


@pytest.mark.parametrize(
    "html",
    [
        "<div style='position: absolute; color: white'>tide</div>",
        "<div style='background: url(sea.png); color: white'>tide</div>",
        "<div style='background: linear-gradient(red, blue) text; color: transparent'>tide</div>",
        "<style>body { color: white }</style>tide",
        "<style>body { opacity: 0 }</style><p>tide",
    ],
)
def test_text_that_only_seems_hidden_counts(html):
    assert counts(html).text == {"tide": 1}


def test_the_main_region_leaves_out_menus():
    page = layoutlite.render_file(CORPUS / "pages" / "gazette.html")
    whole, main = vips.terms(page).weights(), vips.terms(page, regions="main").weights()
    assert {"sport", "privacy", "mill"} <= whole.keys()
    assert {"sport", "privacy", "mill"} & main.keys() == {"mill"}


def test_language_and_stop_words_can_be_set():
    page = render_body("<html lang=en><p>le bateau est dans le port")
    assert (vips.terms(page).language, list(vips.terms(page).weights())) == ("fr", ["bateau", "port"])
    assert "dans" in vips.terms(page, language="en").weights()
    assert set(vips.terms(page, stop_words=["PORT", "le"]).weights()) == {"bateau", "est", "dans"}


@pytest.mark.parametrize(
    "call",
    [
        lambda page: vips.terms(page, regions="middle"),
        lambda page: vips.terms(page, language="english"),
        lambda page: vips.terms(page, tokenisers="mecab"),
        lambda page: vips.terms(page).weights("bm25"),
        lambda page: vips.terms(page).weights("tf-idf"),
        lambda page: vips.Coefficients(float("nan")),
    ],
)
def test_wrong_arguments(call):
    with pytest.raises(ValueError, match=r"must be|needs"):
        call(render_body("tide"))
