import os

import pytest

from layoutlite import open_archive
from layoutlite.archives import find_inputs
from tests.archives.support import PAGE, URL, response, sheet, style, widths, write


def linking(href):
    return f'<!doctype html><link rel="stylesheet" href="{href}"><p>text'


def test_inputs_come_in_a_stable_order_each_once(tmp_path):
    names = ["B.html", "a/z.warc", "a/é.html", "about", "b.html"]
    for name in [*reversed(names), "s.css"]:
        write(tmp_path / name, response(URL, PAGE) if name.endswith("warc") else PAGE)
    write(tmp_path / "LICENSE", "no page")
    found = find_inputs([tmp_path, tmp_path / "a" / ".." / "b.html"])
    assert [file.location for file in found] == [str(tmp_path / name) for name in names]


@pytest.mark.parametrize(
    ("href", "saved_as"),
    [
        ("../s.css", "a.example/s.css"),
        ("/s.css?v=1", "a.example/s.css?v=1"),
        ("/s.css?v=1", "a.example/s.css@v=1.css"),
        ("../s.css%3Fv=1", "a.example/s.css?v=1"),
        ("https://www.a.example/s.css?v=1", "a.example/s.css"),
        ("//cdn.example/s.css", "cdn.example/s.css"),
        ("../../cdn.example/s.css", "cdn.example/s.css"),
    ],
)
@pytest.mark.skipif(os.name == "nt", reason="names with a question mark")
def test_a_wget_mirror(tmp_path, href, saved_as):
    write(tmp_path / "a.example" / "news" / "index.html", linking(href))
    write(tmp_path / saved_as, style(5))
    assert ([capture.url for capture in open_archive(tmp_path)], widths(tmp_path)) == ([URL + "news/"], [5])


def test_an_httrack_mirror(tmp_path):
    stamp = "HTTrack Website Copier/3.x [XR&CO'2014], Wed, 01 Jan 2020 10:00:00 GMT"
    write(tmp_path / "a.example" / "p1a2b.html", f"<html>\n<!-- Mirrored from a.example/p?id=1 by {stamp} -->")
    write(tmp_path / "index.html", "<html>")
    write(tmp_path / "hts-cache" / "new.txt", "")
    assert [(capture.url, capture.date.hour) for capture in open_archive(tmp_path)] == [(URL + "p?id=1", 10)]


def test_a_page_saved_by_a_browser(tmp_path):
    write(tmp_path / "A #1.html", f"<!-- saved from url=(0017){URL} -->" + linking("A%20%231_files/s.css"))
    write(tmp_path / "A #1_files" / "s.css", style(5))
    write(tmp_path / "A #1_files" / "frame.html", PAGE)
    assert ([capture.url for capture in open_archive(tmp_path)], widths(tmp_path)) == ([URL], [5])


def test_results_do_not_say_where_the_folder_is(tmp_path):
    write(tmp_path / "site" / "a b.html", PAGE)
    (page,) = [capture.render() for capture in open_archive(tmp_path / "site")]
    assert (page.url, page.diagnostics[0].subject) == ("file:///site/a%20b.html", "/site/s.css")


def test_an_archive_supplies_what_a_mirror_lacks(tmp_path):
    write(tmp_path / "a.example" / "index.html", PAGE)
    assert widths(tmp_path / "a.example", resources=write(tmp_path / "a.warc", sheet(5))) == [5]


@pytest.mark.skipif(os.name == "nt", reason="links and pipes")
def test_a_folder_is_confined_to_itself(tmp_path):
    outside, folder = write(tmp_path / "outside" / "s.css", style(1)), tmp_path / "site"
    hrefs = ["../outside/s.css", "..%2Foutside/s.css", outside, f"/{outside}", outside.as_uri()]
    hrefs += ["s.css", "link/s.css", "pipe.css", "http://../outside/s.css", "%00"]
    page = write(folder / "a.html", "".join(map(linking, hrefs)))
    (folder / "s.css").symlink_to(outside)
    (folder / "link").symlink_to(outside.parent)
    (folder / "loop").symlink_to(folder)
    (folder / "b.html").symlink_to(write(outside.with_name("b.html"), PAGE))
    (folder / "b.warc").symlink_to(write(outside.with_name("b.warc"), response(URL, PAGE)))
    for name in ("pipe.css", "pipe.html", "pipe"):
        os.mkfifo(folder / name)
    assert (widths(folder), widths(folder.as_uri()), widths(page)) == ([1350], [1350], [1])
