import pytest
from click.testing import CliRunner

import layoutlite
import vips
from tests.support import CORPUS, render_body
from vips.cli import main

GAZETTE = CORPUS / "pages" / "gazette.html"
STORY = [
    f"On day {day} the wheel turned for five hours, and the millers ground the wheat of two farms." for day in range(8)
]
HEAD = "<title>The mill turns again | Gazette</title><h1>The mill turns again</h1>"
MENU = "<ul><li><a href=/a>News</a><li><a href=/b>Sport</a><li><a href=/c>Letters</a></ul>"
LOST_STYLES = "<link rel=stylesheet href=lost.css>"


def paragraphs(lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def lines_of(html, **options):
    return vips.main_text(render_body(html, **options)).splitlines()


@pytest.mark.parametrize("page", [layoutlite.render_file(GAZETTE), layoutlite.render(GAZETTE.read_bytes())])
def test_the_article_is_found_with_and_without_css(page):
    content = vips.main_content(page)
    assert content.is_article
    assert content.headline.tag == "h1"
    assert content.nodes == page.select("article > p")
    assert content.text == layoutlite.read_text(content.nodes)


@pytest.mark.parametrize(
    "stray",
    [
        "<p hidden>Hidden words</p>",
        "<div class=shareButtons>Tell your friends</div>",
        "<figure>A picture of the mill</figure>",
        "<p>Advertisement</p>",
        "<p>Read more: <a href=/ferry>The ferry adds a late crossing</a></p>",
        "<div style='position: fixed; top: 0'>We count our visitors</div>",
        f"{LOST_STYLES}<span class=sr-only>Opens a window</span>",
        MENU,
    ],
)
def test_what_interrupts_an_article_is_left_out(stray):
    assert lines_of(f"{HEAD}<div>{paragraphs(STORY[:4])}{stray}{paragraphs(STORY[4:])}</div>") == STORY


def test_a_heading_goes_with_its_section():
    html = f"{HEAD}<div>{paragraphs(STORY[:4])}<h2>Elsewhere</h2>{MENU}<h2>Later</h2>{paragraphs(STORY[4:])}</div>"
    assert lines_of(html) == [*STORY[:4], "Later", *STORY[4:]]


def test_an_article_in_sections_is_whole():
    sections = [f"<div class=row><div>{paragraphs(part)}</div></div>" for part in (STORY[:6], STORY[6:])]
    assert lines_of(f"{HEAD}<div>{MENU.join(sections)}</div>") == STORY


@pytest.mark.parametrize(("kind", "has_lead"), [("website", True), ("article", False)])
def test_a_lead_is_kept_and_a_standfirst_is_not(kind, has_lead):
    lead = f"{STORY[0]} {STORY[1]}"
    html = f"<meta property=og:type content={kind}><header>{HEAD}<p>{lead}</header><div>{paragraphs(STORY)}</div>"
    assert lines_of(html) == [lead] * has_lead + STORY


def test_longer_comments_do_not_win():
    comments = paragraphs(["I remember the mill from when I was a child, and I am glad to hear it again."] * 20)
    assert lines_of(f"{HEAD}<div>{paragraphs(STORY)}</div><div id=comments>{comments}</div>") == STORY


def test_a_misnamed_wrapper_keeps_its_article():
    assert lines_of(f"{MENU}<div class=sidebar-layout>{HEAD}<div>{paragraphs(STORY)}</div></div>") == STORY


def test_a_side_column_is_known_by_its_shape():
    side = "<td width=150>Our opening hours are from nine until five on every day of the week."
    html = f"<table width=900 height=400><tr>{side}<td>{paragraphs(STORY)}</table>"
    assert lines_of(html, url="https://example.org/") == STORY


@pytest.mark.parametrize(
    "sentence",
    [
        "水车在周六早晨转了第一圈，志愿者们用了四个冬天清理池塘里的淤泥。",
        "水車は土曜日の朝に初めて一回転し、ボランティアは四度の冬をかけて池を掃除した。",
        "دارت عجلة الطاحونة القديمة صباح السبت بعد أن أمضى المتطوعون أربعة فصول شتاء في تنظيف البركة.",
    ],
)
def test_other_scripts(sentence):
    assert lines_of(f"{MENU}<div>{paragraphs([sentence] * 5)}</div><div>© 2027</div>") == [sentence] * 5


def test_a_front_page_gives_its_teasers_once():
    cards = [f"<div><h2><a href=/{n}>Story {n}</a></h2><p>{line}</div>" for n, line in enumerate(STORY)]
    content = vips.main_content(render_body(f"{MENU}<div>{''.join(cards)}</div><p>{STORY[0]}<footer>©</footer>"))
    assert not content.is_article
    assert content.text.splitlines() == [text for n, line in enumerate(STORY) for text in (f"Story {n}", line)]


def test_a_product_keeps_its_name_and_price():
    html = f"<meta property=og:type content=product>{MENU}<h1>Flour</h1><p>£4<div>{paragraphs(STORY)}</div>"
    assert lines_of(html) == ["Flour", "£4", *STORY]


def test_a_page_that_waits_for_a_script_is_read():
    assert lines_of(f"<style>body {{ opacity: 0 }}</style>{HEAD}<div>{paragraphs(STORY)}</div>") == STORY


@pytest.mark.parametrize(
    ("html", "lines"), [("", []), ("<img>", []), ("Hi", ["Hi"]), ("<nav>a</nav><nav>b</nav>", ["a", "b"])]
)
def test_pages_with_next_to_nothing(html, lines):
    assert lines_of(html) == lines


def test_all_text_has_the_menu_once_when_css_is_missing():
    assert vips.all_content(render_body(f"{LOST_STYLES}{MENU}{MENU}<p>Hi")).text == "News\nSport\nLetters\nHi"


def test_deep_nesting():
    assert lines_of("<div>" * 600 + paragraphs(STORY)) == STORY


def test_the_command():
    def run(*options):
        return CliRunner().invoke(main, ["text", str(GAZETTE), *options]).stdout

    assert run().startswith("The wheel of the old tide mill")
    assert run("--markdown").startswith("# The tide mill turns again after sixty years\n\nThe wheel")
    assert run("--all").startswith("Harbour Gazette\n")
