"""The report on a batch, and the site record."""

from click.testing import CliRunner

import vips.cli
from tests.browser.markup import MARKUP, PAGE, assert_inert
from tests.support import CORPUS


def site_full_of_markup(tmp_path):
    folder = tmp_path / "pages" / "example.org"
    folder.mkdir(parents=True)
    (folder / "index.html").write_text(PAGE, encoding="utf-8")
    return folder.parent


def test_the_report_keeps_markup_as_text(show, vipseg, tmp_path):
    pages = site_full_of_markup(tmp_path)
    (pages / "odd.html").write_text("<p style='offset-path: url(\"<img class=alive>\"); writing-mode: vertical-rl'>a")
    result = CliRunner().invoke(vips.cli.main, ["batch", str(pages), "-o", str(tmp_path / "out"), "-j1"])
    assert result.exit_code == 0, result.output
    tab = show(vipseg("report", tmp_path / "out"))
    text = tab.inner_text("body")
    assert "missing.css" in text and "writing-mode" in text and "<img class=alive>" in text
    assert_inert(tab)


def test_records_show_in_their_own_directions(show, vipseg):
    tab = show(vipseg("record", CORPUS / "sites"))
    headings = "[...document.querySelectorAll('h1, h2')].map((heading) => getComputedStyle(heading).direction)"
    assert set(tab.evaluate(headings)) == {"ltr", "rtl"}


def test_the_record_keeps_markup_as_text(show, vipseg, tmp_path):
    tab = show(vipseg("record", site_full_of_markup(tmp_path)))
    assert MARKUP in tab.inner_text("body")
    assert_inert(tab)
