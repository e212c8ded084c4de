"""Which pages make up a site, and which of them are read."""

from datetime import UTC, datetime
from io import BytesIO
from urllib.parse import quote

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

import layoutlite
import vips
from tests.support import CORPUS

SITES = CORPUS / "sites"


def folder(path, pages):
    for name, html in pages.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(f"<!doctype html><meta charset=utf-8>{html}", encoding="utf-8")
    return path


def archive(path, *pages):
    with (path / "crawl.warc").open("wb") as file:
        writer = WARCWriter(file, gzip=False)
        for url, html, year in pages:
            headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html; charset=utf-8")], "HTTP/1.1")
            dated = {"WARC-Date": f"{year}-01-01T00:00:00Z"}
            body = BytesIO(html.encode())
            writer.write_record(
                writer.create_warc_record(url, "response", body, http_headers=headers, warc_headers_dict=dated)
            )
    return layoutlite.open_archive(path / "crawl.warc", index_dir=path)


def test_the_sample_site_fills_all_eleven_fields():
    (record,) = vips.site_records(SITES / "nakhla.example", date=datetime(2024, 5, 1, tzinfo=UTC))
    assert [len(entries) for entries in record.fields.values()] == [1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 1]
    assert record.values("persons") == ["الدكتورة سلمى الواحي — رئيسة الجمعية"]
    assert record.language == "ar"


def test_only_the_needed_pages_are_rendered(monkeypatch):
    rendered, render = [], layoutlite.Capture.render
    monkeypatch.setattr(layoutlite.Capture, "render", lambda capture: rendered.append(capture.url) or render(capture))
    list(vips.site_records(SITES / "nakhla.example"))
    assert rendered == [f"http://nakhla.example/{path}" for path in ("", quote("من-نحن/"), "page3.html")]


@pytest.mark.parametrize(
    "path", [quote("من-نحن"), quote("من_نحن", encoding="cp1256"), "fr/a_propos.php", "index.php?page=about"]
)
def test_an_about_page_is_found_by_its_path_alone(tmp_path, path):
    pages = [(f"https://a.test/{each}", "<p>Text", 2020) for each in ("about-bees", path, "")]
    (record,) = vips.site_records(archive(tmp_path, *pages))
    assert [(visit.kind, visit.url) for visit in record.pages] == [("home", pages[2][0]), ("about", pages[1][0])]


@pytest.mark.parametrize(("scope", "count"), [("domain", 1), ("host", 2), ("path", 3)])
def test_scope(tmp_path, scope, count):
    urls = ["https://www.a.co.uk/", "http://a.co.uk/x.html", "https://a.co.uk/~ann/", "https://shop.a.co.uk/"]
    captures = archive(tmp_path, *[(url, "<p>Text", 2020) for url in urls])
    records = list(vips.site_records(captures, settings=vips.RecordSettings(scope)))
    assert (len(records), records[0].url) == (count, urls[0])


def test_the_latest_home_page_goes_with_the_captures_nearest_to_it(tmp_path):
    homes = [("https://a.test/", f"<title>Of {year}</title>", year) for year in (2015, 2010)]
    contacts = [("https://a.test/contact", f"<p>y{year}@a.test", year) for year in (2010, 2016, 2024)]
    (record,) = vips.site_records(archive(tmp_path, *homes, *contacts))
    assert (record.date.year, record.values("title"), record.values("email")) == (2015, ["Of 2015"], ["y2016@a.test"])


def test_an_article_s_description_is_not_its_site_s(tmp_path):
    html = "<title>Floods</title><meta name=description content='The river rose'><meta property=og:site_name content=A>"
    (record,) = vips.site_records(archive(tmp_path, ("https://a.test/2020/floods", html, 2020)))
    assert (record.values("title"), record.values("description"), record.pages[0].kind) == (["A"], [], "other")


def test_each_folder_of_pages_is_a_site(tmp_path):
    folder(
        tmp_path,
        {"a/index.htm": "<title>A</title>", "a/x/index.htm": "", "b/p.html": "", "b/ar/index.htm": "<title>B</title>"},
    )
    assert [record.values("title") for record in vips.site_records(tmp_path)] == [["A"], ["B"]]
    with pytest.raises(layoutlite.InputError, match="one site"):
        list(vips.site_records(tmp_path, base_url="https://a.test/"))


def test_a_base_url_places_a_folder_and_its_absolute_links(tmp_path):
    folder(tmp_path, {"index.html": "<a href=https://a.test/x/p2.html>Contact us</a>", "p2.html": "<p>me@a.test"})
    (record,) = vips.site_records(tmp_path, base_url="https://a.test/x")
    assert (record.url, record.fields["email"][0].page) == ("https://a.test/x/", "https://a.test/x/p2.html")


def test_a_base_url_moves_a_list_of_captures_and_leaves_them_as_they_were():
    captures = list(layoutlite.open_archive(SITES / "millbrook.example"))
    (record,) = vips.site_records(captures, base_url="https://a.test/")
    assert [visit.url for visit in record.pages] == [
        f"https://a.test/{name}" for name in ("", "story.html", "contact.html")
    ]
    assert all(capture.url.startswith("http://millbrook.example/") for capture in captures)


def test_a_page_that_only_redirects_is_passed(tmp_path):
    folder(
        tmp_path,
        {"index.html": "<meta http-equiv=refresh content='0; url=en/a.html'>", "en/a.html": "<title>A</title>"},
    )
    assert next(vips.site_records(tmp_path)).values("title") == ["A"]


@pytest.mark.parametrize(
    ("body", "persons"),
    [
        ("<p>Ann Reed<p>Director<p>Bo Lund<p>Treasurer", ["Ann Reed — Director", "Bo Lund — Treasurer"]),
        ("<p>Director<p>Ann Reed<p>Treasurer<p>Bo Lund", ["Ann Reed — Director", "Bo Lund — Treasurer"]),
        ("<p>المدير العام: خالد النجار", ["المدير العام: خالد النجار"]),
        ("<p>Directrice de la publication : Anne Roux", ["Directrice de la publication : Anne Roux"]),
        ("<p>نحن مجموعة من طلاب الطب", ["نحن مجموعة من طلاب الطب"]),
        ("<p>نحن هنا لخدمتكم<p>المدير العام<p>كلمة ترحيب", []),
        ("<p>Ann Reed, director, Other Mills", []),
        ("<h2>Our Team</h2><p>Managing Director", []),
        ("<blockquote>Fine flour.<p>Ann Reed, CEO</blockquote>", []),
    ],
)
def test_persons(tmp_path, body, persons):
    assert (
        next(vips.site_records(folder(tmp_path, {"index.html": "", "about.html": body}))).values("persons") == persons
    )


def test_a_page_past_a_limit_raises_or_is_reported(tmp_path):
    folder(tmp_path, {"index.html": "<title>A</title>", "about.html": "x" * 2000})
    limits, left_out = layoutlite.Limits(html_bytes=1000), []
    with pytest.raises(layoutlite.LimitError):
        list(vips.site_records(tmp_path, limits=limits))
    (record,) = vips.site_records(tmp_path, limits=limits, on_error=lambda capture, _: left_out.append(capture))
    assert (len(record.pages), len(left_out)) == (1, 1)
