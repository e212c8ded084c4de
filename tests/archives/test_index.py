import json
import os
import shutil

import pytest

from layoutlite import InputError, open_archive
from layoutlite.archives import build_index, find_inputs
from tests.archives.support import PAGE, SHEET_URL, URL, digest, response, sheet, warc, widths, write, zipped

MEMBERS = [warc(response(URL, PAGE)), warc(response(URL + "b", PAGE)), warc(sheet(5)), warc(response(URL + "c", PAGE))]
LINES = [(URL, "text/html"), (URL + "b", "text/html"), (SHEET_URL, "text/css"), (URL + "c", "text/html")]


def cdx(numbers, kind="cdx", shift=0):
    lines = [" CDX N b a m s k r M S V g"] if kind == "cdx" else []
    for number in numbers:
        (url, mime), offset = LINES[number], len(b"".join(MEMBERS[:number])) + shift
        fields = {"url": url, "mime": mime, "status": "200", "offset": offset, "filename": "a.warc.gz"}
        rest = f"{url} {mime} 200 {digest('')[5:]} - - 1 {offset} a.warc.gz" if kind == "cdx" else json.dumps(fields)
        lines.append(f"example,a)/ 20200101000000 {rest}")
    return "\n".join(lines).encode()


def urls(path):
    return [capture.url.removeprefix(URL) for capture in open_archive(path)]


def test_an_index_is_kept_and_renewed_when_its_archive_changes(tmp_path):
    path, folder = write(tmp_path / "crawl" / "a.warc", response(URL, PAGE) + sheet(1)), tmp_path / "indexes"
    build_index(find_inputs(path)[0], folder)
    (index,) = folder.glob("*.sqlite")
    built, times = index.stat().st_ino, path.stat()
    assert (widths(path, index_dir=folder), index.stat().st_ino) == ([1], built)
    write(path, sheet(2) + response(URL, PAGE))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert widths(path, index_dir=folder) == [2]
    assert (list(folder.glob("*.sqlite")), list(path.parent.iterdir())) == ([index], [path])


def test_the_joined_index_is_renewed_too(tmp_path):
    write(tmp_path / "a.warc", response(URL, PAGE))
    write(tmp_path / "b.warc", sheet(1))
    assert widths(tmp_path) == [1]
    write(tmp_path / "b.warc", sheet(1, URL + "other") + sheet(2))
    assert widths(tmp_path) == [2]


def test_a_broken_index_is_made_again(tmp_path):
    path = write(tmp_path / "a.warc", response(URL, PAGE) + sheet(1))
    widths(path, index_dir=tmp_path)
    write(next(tmp_path.glob("*.sqlite")), b"junk")
    assert widths(path, index_dir=tmp_path) == [1]


def test_no_cache_need_be_writable_but_a_chosen_folder_must(tmp_path, monkeypatch):
    paths = [write(tmp_path / "a.warc", response(URL, PAGE)), write(tmp_path / "b.warc", sheet(1))]
    monkeypatch.delenv("LAYOUTLITE_INDEXES")
    monkeypatch.setattr("layoutlite.archives.store.user_cache_path", lambda *_, **__: paths[0] / "cache")
    assert widths(paths) == [1]
    with pytest.raises(InputError, match="an index cannot be written here"):
        widths(paths, index_dir=paths[0] / "cache")


def test_the_cache_loses_the_indexes_that_are_unused_or_whose_archives_are_gone(tmp_path, monkeypatch):
    monkeypatch.delenv("LAYOUTLITE_INDEXES")
    monkeypatch.setattr("layoutlite.archives.store.user_cache_path", lambda *_, **__: tmp_path)
    indexes = {}
    for name in ("used", "unused", "gone", "recent"):
        urls(write(tmp_path / f"{name}.warc", response(URL, PAGE)))
        (indexes[name],) = set(tmp_path.glob("indexes/*.sqlite")) - set(indexes.values())
    (tmp_path / "gone.warc").unlink()
    for old in (indexes["used"], indexes["unused"], tmp_path / "indexes/pruned"):
        os.utime(old, (0, 0))
    urls(tmp_path / "used.warc")
    assert set(tmp_path.glob("indexes/*.sqlite")) == {indexes["used"], indexes["recent"]}


def test_an_archive_that_goes_away_is_a_problem_for_that_run_only(tmp_path):
    path = write(tmp_path / "crawl" / "a.warc", response(URL, PAGE))
    archive = open_archive(path)
    shutil.move(path.parent, tmp_path / "away")
    with pytest.raises(InputError, match="No such file"):
        list(archive)
    shutil.move(tmp_path / "away", path.parent)
    assert urls(path) == [""]


@pytest.mark.parametrize(("name", "kind"), [("a.warc.gz.cdx", "cdx"), ("a.cdx.gz", "cdx"), ("index.cdxj", "cdxj")])
def test_an_existing_cdx_is_used_as_it_is(tmp_path, name, kind):
    path, lines = write(tmp_path / "a.warc.gz", b"".join(MEMBERS)), cdx([3, 0, 2], kind)
    write(tmp_path / name, warc(lines) if name.endswith(".gz") else lines)
    assert (urls(path), widths(path)) == (["", "c"], [5, 5])


def test_the_cdx_of_a_wacz_is_used(tmp_path):
    members = {"archive/a.warc.gz": b"".join(MEMBERS), "indexes/index.cdx.gz": warc(cdx([0, 2, 3], "cdxj"))}
    assert widths(write(tmp_path / "a.wacz", zipped(members))) == [5, 5]


@pytest.mark.parametrize("lines", [cdx([0, 1]), cdx([0, 2, 3], shift=7), cdx([0], shift=10**6), b"a.warc.gz junk", b""])
def test_a_cdx_that_is_behind_or_wrong_loses_nothing(tmp_path, lines):
    write(tmp_path / "a.cdx", lines)
    assert urls(write(tmp_path / "a.warc.gz", b"".join(MEMBERS))) == ["", "b", "c"]


def test_no_name_in_an_archive_chooses_where_we_write(tmp_path):
    path = write(tmp_path / "in" / "a.wacz", zipped({"../../x.warc": response("file:///../x", PAGE)}))
    assert widths(path, index_dir=tmp_path / "indexes") == [1350]
    assert sorted(file.suffix for file in tmp_path.rglob("*") if file.is_file()) == [".sqlite", ".wacz"]
