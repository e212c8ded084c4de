"""MHTML, HAR and Safari files, which are taken apart piece by piece."""

import json
import plistlib

import pytest

from layoutlite import InputError, Limits, open_archive
from tests.archives.support import PAGE, URL, har, mhtml, write

HTML = {"mimeType": "text/html", "text": PAGE}


def read(path, **limits):
    archive = open_archive(path, limits=Limits(**limits))
    return [capture.read() for capture in archive], [entry.problem for entry in archive.problems]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_brackets_and_quotes_in_the_strings_of_a_har_are_text(tmp_path, encoding):
    text = '<p>]}"\\{[ é'
    log = json.loads(har((URL, HTML | {"text": text})))
    log["log"] = {"pages": [{"title": "]}"}], **log["log"]}
    path = write(tmp_path / "a.har", json.dumps(log, ensure_ascii=False, indent=1).encode(encoding))
    assert read(path) == ([text.encode()], [])


@pytest.mark.parametrize(("entry", "message"), [("{a}", "no valid JSON"), (f"[{'0,' * 200}0]", "resource_bytes=2000")])
def test_a_bad_har_entry_costs_only_itself(tmp_path, entry, message):
    path = write(tmp_path / "a.har", har((URL, HTML)).replace(b"[", f"[{entry},".encode(), 1))
    pages, (problem,) = read(path, html_bytes=2000, resource_bytes=2000)
    assert (pages, message in problem.message) == ([PAGE.encode()], True)


def test_mhtml_parts_may_nest_and_hold_lines_like_their_boundary(tmp_path):
    lines = [
        "Content-Type: multipart/related; boundary=a",
        "",
        "--a",
        'Content-Type: multipart/alternative; boundary="b"',
    ]
    lines += ["", "--b", "Content-Type: text/html", "Content-Transfer-Encoding: quoted-printable", ""]
    lines += ["<p>a=3D=", "b --b", "--bb", "--b--", "--a--"]
    assert read(write(tmp_path / "a.mhtml", "\n".join(lines))) == ([b"<p>a=b --b\n--bb"], [])


@pytest.mark.parametrize(("lost", "kept"), [(1, 8), (2, 7), (3, 6), (4, 6)])
def test_base64_that_is_cut_anywhere_gives_its_whole_bytes(tmp_path, lost, kept):
    data = mhtml(({"Content-Type": "text/html"}, "<p>abcdef")).removesuffix(b"\n--=b--\r\n")[:-lost]
    pages, (problem,) = read(write(tmp_path / "a.mhtml", data))
    assert (pages, problem.cause) == ([b"<p>abcdef"[:kept]], "cut-short")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.har", har(*[(URL, HTML)] * 20)),
        ("a.mhtml", mhtml(*[({"Content-Type": "text/html"}, "")] * 20)),
        ("a.webarchive", plistlib.dumps(list(range(500)), fmt=plistlib.FMT_BINARY)),
        ("a.webarchive", plistlib.dumps([[]] * 500)),
    ],
    ids=["har", "mhtml", "binary", "xml"],
)
def test_many_small_parts_count_for_the_memory_that_they_take(tmp_path, name, content):
    assert len(content) < 10_000
    with pytest.raises(InputError, match="snapshot_bytes=10000"):
        read(write(tmp_path / name, content), snapshot_bytes=10_000)
