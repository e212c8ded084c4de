import pytest

from layoutlite import InputError, open_archive
from tests.archives.support import (
    PAGE,
    SHEET_URL,
    URL,
    digest,
    http,
    record,
    redirect,
    response,
    sheet,
    style,
    warc,
    widths,
    write,
)

LATER = "2021-01-01T00:00:00Z"


@pytest.fixture
def crawl(tmp_path):
    return lambda *records, name="a": write(tmp_path / f"{name}.warc.gz", warc(*records))


@pytest.mark.parametrize(
    "stored",
    [
        "https://a.example/d/é.css?a=1&b=2",
        "http://WWW.A.example:80/d/%c3%a9.css?a=1&b=2",
        "<http://a.example/D/%C3%A9.CSS?a=1&b=2>",
        "http://a.example/%64/é.css?b=2&a=1#x",
    ],
)
def test_equivalent_urls(crawl, stored):
    page = response(URL, '<link rel=stylesheet href="d/é.css?a=1&b=2"><p>', "text/html;charset=utf-8")
    assert widths(crawl(sheet(5, stored), page)) == [5]


def test_the_same_case_beats_a_nearer_date_and_another_query_is_another_url(crawl):
    others = sheet(1, URL + "S.css"), sheet(2, SHEET_URL + "?v=2")
    assert widths(crawl(response(URL, PAGE), *others, sheet(3, date=LATER))) == [3]


def test_the_nearest_capture_among_many_files(crawl, tmp_path):
    for year in range(1980, 2030):
        crawl(sheet(year, date=f"{year}-01-01T00:00:00Z"), name=year)
    crawl(*[response(URL, PAGE, date=f"{date}-01T00:00:00Z") for date in ("1970-01", "2000-03", "2000-11")])
    assert widths(tmp_path) == [1980, 2000, 2001]


def test_an_error_or_a_truncated_capture_yields_to_a_whole_one(crawl):
    poor = sheet(1, status=404), sheet(2, fields={"WARC-Truncated": "time"})
    assert widths(crawl(response(URL, PAGE), *poor, sheet(3, date=LATER))) == [3]


def test_redirects_are_followed_and_move_the_base(crawl):
    hops = redirect(SHEET_URL, "https://a.example/s.css"), redirect("https://a.example/s.css", "/new/s.css")
    moved = response(URL + "new/s.css", '@import "t.css";', "text/css")
    assert widths(crawl(response(URL, PAGE), *hops, moved, sheet(4, URL + "new/t.css"))) == [4]


def test_a_loop_of_redirects_is_a_missing_stylesheet(crawl):
    (capture,) = open_archive(crawl(response(URL, PAGE), redirect(SHEET_URL, "t"), redirect(URL + "t", "s.css")))
    assert [diagnostic[:2] for diagnostic in capture.render().diagnostics] == [("missing-stylesheet", SHEET_URL)]


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"WARC-Refers-To": "<urn:id>", "WARC-Payload-Digest": digest("digest")}, "id"),
        ({"WARC-Refers-To-Target-URI": URL + "named", "WARC-Refers-To-Date": "2020-01-01T00:00:00Z"}, "named"),
        ({"WARC-Refers-To": "<urn:lost>", "WARC-Payload-Digest": digest("digest")}, "digest"),
        ({"WARC-Payload-Digest": digest(""), "WARC-Profile": "x/server-not-modified"}, "earlier"),
        ({}, "earlier"),
    ],
)
def test_a_revisit_is_a_page_at_its_own_date(crawl, fields, text):
    originals = crawl(
        response(URL + "id", "id", fields={"WARC-Record-ID": "<urn:id>"}),
        *[response(URL + name, name) for name in ("named", "digest")],
        response(URL, "earlier"),
        response(URL, "later", date="2021-01-02T00:00:00Z"),
        name="old",
    )
    (capture,) = open_archive(crawl(record("revisit", URL, b"", LATER, fields)), resources=originals)
    assert (capture.url, capture.date.year, capture.entry.status, capture.read()) == (URL, 2021, 200, text.encode())


def test_a_stylesheet_behind_a_revisit(crawl):
    again = record("revisit", SHEET_URL, http("", "text/css"), fields={"WARC-Payload-Digest": digest(style(6))})
    path = crawl(response(URL, PAGE), again)
    assert widths(path) == [1350]
    assert widths(path, resources=crawl(sheet(6, "http://b.example/x"), name="old")) == [6]


def test_a_revisit_of_other_content_is_unresolved(crawl):
    again = record("revisit", URL, http(), LATER, {"WARC-Payload-Digest": digest("other")})
    archive = open_archive(crawl(response(URL, PAGE), again))
    assert len(list(archive)) == 1
    assert [(entry.problem.cause, entry.date.year) for entry in archive.problems] == [("unresolved-revisit", 2021)]
    with pytest.raises(InputError, match="offset 0: unresolved-revisit"):
        list(open_archive(crawl(again)))


def test_a_page_from_an_archive_reads_no_file(crawl, tmp_path):
    secret = write(tmp_path / "s.css", style(1))
    links = "".join(f'<link rel=stylesheet href="{href}">' for href in ("s.css", secret, secret.as_uri()))
    pages = [response(url, links + "<p>") for url in (URL, (tmp_path / "a.html").as_uri())]
    assert widths(crawl(*pages, redirect(SHEET_URL, secret.as_uri()))) == [1350, 1350]
