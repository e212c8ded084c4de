import json

import click
import pytest
from click.testing import CliRunner

from layoutlite.cli import main
from layoutlite.commandline import program, rendered, takes_captures
from tests.archives.support import PAGE, SAMPLE, URL, response, sheet, write


@program
def many():
    """A program with a command over many pages."""


@many.command()
@takes_captures
def urls(captures, options):
    click.echo(" ".join(page.url for page in rendered(captures, options)))


def run(group, *arguments):
    return CliRunner().invoke(group, list(map(str, arguments)), catch_exceptions=False)


def paragraph(*arguments):
    document = json.loads(run(main, "boxes", *arguments, "--select", "p", "--json").stdout)
    return document["url"], document["nodes"][0]["rect"]["width"]


@pytest.mark.parametrize("arguments", [[], ["--url", "https://gazette.example/other"]])
def test_the_choices_are_listed(arguments):
    result = run(main, "boxes", SAMPLE, *arguments)
    assert result.exit_code == 1
    assert result.stderr.split("--url:")[1].split() == ["https://gazette.example/", "https://gazette.example/plans"]


def test_url_and_date_pick_a_capture(tmp_path):
    dates = {1: "2001-01-01T00:00:00Z", 2: "2010-01-01T00:00:00Z"}
    records = [response(URL, PAGE, date=date) + sheet(width, date=date) for width, date in dates.items()]
    path = write(tmp_path / "a.warc", b"".join(records) + response(URL + "gone", PAGE, status=404))
    assert paragraph(path) == paragraph(path, "--url", "www.a.example") == (URL, 2)
    assert paragraph(path, "--date", "2003") == (URL, 1)
    assert paragraph(path, "--url", URL + "gone") == (URL + "gone", 2)


def test_resources(tmp_path):
    path, empty = write(tmp_path / "a.warc", response(URL, PAGE)), write(tmp_path / "b.warc", response(URL + "b", ""))
    sheets = write(tmp_path / "c.warc", sheet(5))
    assert paragraph(path, "--resources", empty, sheets) == paragraph("--resources", sheets, path) == (URL, 5)
    assert paragraph(write(tmp_path / "a.html", PAGE), "--url", URL, "--resources", sheets) == (URL, 5)
    assert paragraph(write(path, response(URL, PAGE) + sheet(5)), "--resources", "none") == (URL, 1350)


def test_an_archive_without_a_page_says_why(tmp_path):
    path = write(tmp_path / "a.warc", sheet(1) + response(URL, PAGE, status=404))
    for result in run(main, "boxes", path), run(many, "urls", path):
        assert result.exit_code == 1
        assert result.stderr.endswith("no page found; captures skipped: 1 not HTML, 1 of another status\n")


def test_a_command_over_many_pages_goes_on_past_what_it_cannot_read(tmp_path):
    write(tmp_path / "a.warc", response(URL + "image", b"GIF89a") + response(URL, PAGE) + b"junk")
    write(tmp_path / "b.example" / "index.html", PAGE)
    result = run(many, "urls", tmp_path)
    assert (result.exit_code, result.stdout.split()) == (0, [URL, "http://b.example/"])
    assert ["not an HTML page" in line or "at offset" in line for line in result.stderr.splitlines()] == [True] * 2


@pytest.mark.parametrize(
    ("arguments", "count"),
    [(["--until", "2024-03"], 2), (["--since", "20240301090001"], 2), (["--match", "plans", "--status", "2xx"], 1)],
)
def test_filters(arguments, count):
    assert len(run(many, "urls", SAMPLE, *arguments).stdout.split()) == count


@pytest.mark.parametrize("arguments", [["--since", "2024-13"], ["--match", "("], ["--status", "ok"]])
def test_a_bad_filter_is_a_usage_error(arguments):
    assert run(many, "urls", SAMPLE, *arguments).exit_code == 2


def test_a_live_page_is_not_fetched(monkeypatch):
    monkeypatch.delattr("fsspec.url_to_fs")
    assert "save the page first" in run(main, "boxes", URL + "index.html").stderr
