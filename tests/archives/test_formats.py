import gzip
import pickle
import plistlib
import sys
import zlib
from datetime import UTC, datetime

import brotli
import fsspec
import pytest

import layoutlite
from layoutlite import LimitError, Limits, open_archive
from layoutlite.archives import Collection, Selection, find_inputs
from tests.archives.support import (
    PAGE,
    SAMPLE,
    SHEET_URL,
    URL,
    blocks,
    digest,
    har,
    in_every_format,
    mhtml,
    record,
    response,
    sample,
    style,
    warc,
    widths,
    write,
)
from tests.support import CORPUS

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

FORMATS = in_every_format()
BODY = b"<p>" + b"many words " * 50


def chunked(data):
    return b"5;x=y\r\n%s\r\n%x\r\n%s\r\n0\r\nTrailer: z\r\n\r\n" % (data[:5], len(data) - 5, data[5:])


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_its_page_with_its_stylesheet_whatever_its_name(tmp_path, name):
    archive = open_archive(write(tmp_path / name, FORMATS[name]))
    (capture,) = archive
    assert (capture.url, archive.problems, archive.skipped) == (URL, [], {"not-html": 1})
    assert capture.date == (None if "webarchive" in name else datetime(2020, 1, 1, tzinfo=UTC))
    assert widths(tmp_path / name) == widths(write(tmp_path / "download", FORMATS[name])) == [50]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(("resources", "width"), [((), 50), (None, 1350)])
def test_an_entry_is_rendered_by_a_copy_of_its_collection(tmp_path, name, resources, width):
    inputs = find_inputs(write(tmp_path / name, FORMATS[name]))
    collection = Collection(inputs, resources, index_dir=tmp_path / "indexes")
    copy, (entry,) = pickle.loads(pickle.dumps((collection, list(collection.entries(inputs[0])))))
    assert copy.capture(entry).render().select("p")[0].rect.width == width
    assert (tmp_path / "indexes").exists() == (resources is not None)


def test_inputs_behind_a_url():
    files = {"a.warc.gz": FORMATS["records.warc.gz"], "b.wacz": FORMATS["nested.wacz"]}
    files |= {"site/index.html": PAGE.encode(), "site/s.css": style(7).encode()}
    fsspec.filesystem("memory").pipe({f"/crawl/{name}": data for name, data in files.items()})
    assert widths("memory://crawl") == [50, 50, 7]


def test_a_packed_page_gives_the_same_blocks_as_from_disk():
    front, plans, again = (capture.render() for capture in open_archive(SAMPLE))
    assert blocks(front) == blocks(again) == blocks(layoutlite.render_file(CORPUS / "pages" / "gazette.html"))
    assert blocks(plans) == blocks(layoutlite.render_file(CORPUS / "pages" / "plans.html"))


def test_the_sample_holds_the_current_pages():
    assert gzip.decompress(SAMPLE.read_bytes()) == gzip.decompress(sample()), "run python -m tests.archives.support"


def test_an_entry_says_where_its_record_is(tmp_path):
    first = warc(record("request", URL, b"GET / HTTP/1.1\r\n\r\n"))
    second = warc(response(f"<{URL}a b>", "<p>", fields={"WARC-Record-ID": "<urn:x>", "WARC-Truncated": "length"}))
    path = write(tmp_path / "a.warc.gz", first + second)
    (capture,) = open_archive(path)
    assert capture.entry[:4] == (str(path), "", len(first), URL + "a%20b")
    assert capture.entry[5:9] == (200, "<urn:x>", digest("<p>"), True)


@pytest.mark.parametrize(
    ("coding", "encode"),
    [
        ("gzip", gzip.compress),
        ("deflate", zlib.compress),
        ("deflate", lambda data: zlib.compress(data, wbits=-15)),
        ("br", brotli.compress),
        ("zstd", zstd.compress),
        ("br, GZIP", lambda data: gzip.compress(brotli.compress(data))),
    ],
)
def test_codings_are_undone_if_they_are_there_and_within_the_limit(tmp_path, coding, encode):
    headers = {"Content-Encoding": coding, "Transfer-Encoding": "chunked"}
    bodies = [chunked(encode(BODY)), encode(BODY), chunked(BODY), BODY, encode(b" " * 200_000)]
    path = write(tmp_path / "a.warc", b"".join(response(URL, body, headers=headers) for body in bodies))
    *captures, bomb = open_archive(path, limits=Limits(html_bytes=10_000))
    assert [capture.read() for capture in captures] == [BODY] * 4
    with pytest.raises(LimitError, match="html_bytes"):
        bomb.render()


def test_the_http_charset_and_xhtml_count(tmp_path):
    xhtml = '<html xmlns="http://www.w3.org/1999/xhtml"><body><p/>after</body></html>'
    records = [
        response(URL, "<meta charset=latin1><p>مرحبا".encode("cp1256"), "text/html; charset=windows-1256"),
        response(URL, xhtml, "application/xhtml+xml"),
    ]
    captures = open_archive(write(tmp_path / "a.warc.gz", warc(*records)))
    assert [capture.render().select("p")[0].text for capture in captures] == ["مرحبا", ""]


def test_what_is_a_page(tmp_path):
    records = [
        record("resource", URL + "resource", b"<p>", fields={"Content-Type": "text/html"}),
        response(URL + "untyped", "<!DOCTYPE html><p>", ""),
        record("response", URL + "no-headers", b"<html>\n\n<p>"),
        record("response", URL + "interim", b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\n\r\n<html>"),
        response(URL + "text", "<html>", "text/plain"),
        response(URL + "gone", "<p>", status=404),
        record("metadata", URL + "metadata", b"<html>", fields={"Content-Type": "text/html"}),
    ]
    archive = open_archive(write(tmp_path / "a.warc.gz", warc(*records)))
    assert [capture.url.removeprefix(URL) for capture in archive] == ["resource", "untyped", "no-headers", "interim"]
    assert archive.skipped == {"not-html": 1, "status": 1}


def test_filters():
    archive = open_archive(SAMPLE, selection=Selection(url="/$", since=datetime(2024, 3, 2)))
    assert [capture.date.month for capture in archive] == [4]
    assert archive.skipped == {"not-html": 2, "url": 1, "date": 1}


def test_mhtml_frames_and_inline_sheets_are_found_by_content_id(tmp_path):
    page = '<link rel=stylesheet href="cid:css@x"><p>a</p><iframe src="cid:frame@x"></iframe>'
    data = mhtml(
        ({"Content-Type": "text/html", "Content-Location": "file:///C:/saved/a.html"}, page),
        ({"Content-Type": "text/css", "Content-Location": "cid:css@x"}, '@import "b.css";'),
        ({"Content-Type": "text/css", "Content-Location": "b.css"}, style(9)),
        ({"Content-Type": "text/html", "Content-ID": "<frame@x>"}, "framed"),
    )
    (capture,) = open_archive(write(tmp_path / "a.mht", data))
    page = capture.render()
    assert (page.select("p")[0].rect.width, page.diagnostics) == (9, [])
    assert "framed" in [node.text for node in page.nodes()]


def test_har_text_is_already_decoded_and_a_missing_body_is_reported(tmp_path):
    data = har(
        (URL, {"mimeType": "text/html; charset=gbk", "text": PAGE + "é"}),
        (SHEET_URL, {"mimeType": "text/css", "text": "cHt3aWR0aDo4cHh9", "encoding": "base64"}),
        (URL + "b", {"mimeType": "text/html", "size": 100}),
    )
    archive = open_archive(write(tmp_path / "a.har", data))
    (paragraph,) = [capture.render().select("p")[0] for capture in archive]
    assert (paragraph.text, paragraph.rect.width) == ("texté", 8)
    assert [entry.url for entry in archive.problems] == [URL + "b"]


def test_a_webarchive_that_holds_itself(tmp_path):
    top = plistlib.loads(FORMATS["binary.webarchive"])
    top["WebSubframeArchives"] = [top]
    assert widths(write(tmp_path / "a.webarchive", plistlib.dumps(top, fmt=plistlib.FMT_BINARY))) == [50]


@pytest.mark.parametrize("name", ["page.html.gz", "page.warc.gz"])
def test_a_gzipped_page_is_a_page(tmp_path, name):
    write(tmp_path / "s.css", style(3))
    path = write(tmp_path / name, warc(PAGE.encode()))
    assert (find_inputs(path)[0].kind, widths(path)) == ("page", [3])
