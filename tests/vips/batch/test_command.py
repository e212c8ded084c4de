import json
import shutil
from importlib.resources import files

import jsonschema
import pyarrow.parquet
import pytest

import vips
from layoutlite.archives import Selection, find_inputs
from tests.archives.support import URL, response, sheet, warc, write
from tests.vips.batch.support import contents, crawl, page, records, vipseg
from vips.batch import pages
from vips.batch.analyses import ANALYSES
from vips.batch.job import Job

SCHEMA = json.loads((files("vips.batch") / "page.schema.json").read_text())
EVERYTHING = ("--with", ",".join(ANALYSES))
MARKUP = "<script>"


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crawl")
    bare = response(URL + "bare", "<link rel=stylesheet href=lost.css><p>one\u2028line".encode("utf-8-sig"))
    write(folder / "a.warc.gz", warc(page(1), page(2), bare, response(URL + "gone", "<p>gone", status=404)))
    write(folder / f"b{MARKUP}.warc.gz", warc(sheet(300), page(3)) + warc(page(4))[:-60])
    write(folder / "saved.html", "<p>saved")
    return folder


@pytest.fixture(scope="module")
def out(inputs, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    assert vipseg("batch", inputs, "-o", out, "-j2", *EVERYTHING).exit_code == 3
    return out


def test_every_line_fits_the_schema(out):
    assert [record["status"] for record in records(out)] == ["ok", "ok", "ok", "ok", "error", "ok"]
    for record in records(out):
        jsonschema.validate(record, SCHEMA)
        assert record.keys() <= SCHEMA["properties"].keys()


def test_a_line_says_where_its_page_is_from_and_holds_its_text_once(inputs, out):
    record = records(out)[1]
    assert (record["url"], record["date"], record["index"]) == (URL + "2", "2020-01-01T00:00:00Z", 1)
    assert (record["source"], record["offset"]) == (str(inputs / "a.warc.gz"), len(warc(page(1))))
    assert record["diagnostics"] == []  # its stylesheet is in the other file
    assert "".join(block["text"] or "" for block in record["blocks"]).count("Page 2") == 1


def test_a_finished_run_is_only_summarised(inputs, out):
    before = contents(out)
    assert vipseg("batch", inputs, "-o", out, *EVERYTHING).stdout.splitlines() == [
        "done             5  (1 lacked a stylesheet)",
        "failed           1  (1 cut-short)",
        "skipped          2  (1 not-html, 1 status)",
    ]
    assert contents(out) == before


def test_shards_with_one_worker_add_up_to_the_same_bytes(inputs, out, tmp_path):
    vipseg("batch", inputs, "-o", tmp_path, "-j1", "--shard", "1/2", *EVERYTHING)
    assert 0 < len(records(tmp_path)) < len(records(out))
    assert "This run is unfinished" in vipseg("report", tmp_path, "-o", "-").stdout
    vipseg("batch", inputs, "-o", tmp_path, "-j1", "--shard", "2/2", *EVERYTHING)
    assert contents(tmp_path) == contents(out)


def test_the_generator_gives_the_same_records(inputs, out):
    assert list(vips.segment_archives(inputs, analyses=ANALYSES, jobs=1)) == records(out) == list(vips.read_batch(out))


def test_parquet_has_a_row_for_each_block_and_survives_a_retry(inputs, out, tmp_path):
    command = ("batch", inputs, "-o", tmp_path, "-j1", "--format", "parquet", *EVERYTHING)
    vipseg(*command)
    table = pyarrow.parquet.read_table(sorted(tmp_path.glob("*.parquet")))
    assert table["id"].to_pylist() == [block["id"] for record in records(out) for block in record["blocks"]]
    assert list(vips.read_batch(tmp_path)) == records(out)
    before = contents(tmp_path)
    vipseg(*command, "--retry-errors")
    assert contents(tmp_path) == before


def test_a_stream_with_a_filter_goes_to_an_fsspec_url(inputs, tmp_path):
    url = f"memory://{tmp_path.name}"
    assert (
        vipseg("batch", inputs / "a.warc.gz", "-o", url, "-j1", "--match", "/2$", "--resources", "none").exit_code == 0
    )
    (record,) = vips.read_batch(url)
    assert (record["url"], record["diagnostics"][0]["kind"]) == (URL + "2", "missing-stylesheet")


def test_other_settings_are_refused(inputs, out):
    before = contents(out)
    result = vipseg("batch", inputs, "-o", out, "--pdoc", 9, *EVERYTHING)
    assert (result.exit_code, contents(out)) == (1, before)
    assert "there and 9 here" in result.stderr


@pytest.mark.parametrize("name", ["results.jsonl", "manifest.json"])
def test_a_folder_with_other_results_is_refused(inputs, tmp_path, name):
    write(tmp_path / name, "{}")
    assert (vipseg("batch", inputs, "-o", tmp_path).exit_code, contents(tmp_path)) == (1, {name: b"{}"})


def test_new_files_extend_a_run_but_altered_or_renamed_ones_are_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = ("batch", "in", "-o", "out", "-j1")
    crawl(tmp_path / "in/b.warc.gz", [1])
    vipseg(*command)
    crawl(tmp_path / "in/a.warc.gz", [2])
    assert vipseg(*command).exit_code == 0
    assert [record["source"] for record in records(tmp_path / "out")] == ["in/a.warc.gz", "in/b.warc.gz"]
    assert "is in this run already" in vipseg("batch", tmp_path / "in", "-o", "out").stderr
    crawl(tmp_path / "in/b.warc.gz", [3])
    assert "in/b.warc.gz has changed" in vipseg(*command).stderr


def test_a_large_file_may_be_touched_but_not_altered_in_its_middle(tmp_path):
    padding = response(URL + "film", bytes(9 << 20), "video/mp4")
    path, out = write(tmp_path / "a.warc", padding + page(1) + padding), tmp_path / "out"
    command = ("batch", path, "-o", out, "-j1")
    vipseg(*command)
    path.touch()
    assert vipseg(*command).exit_code == 0
    write(path, padding + page(2) + padding)
    assert "a.warc has changed" in vipseg(*command).stderr
    write(path, padding + page(1) + padding)
    shutil.rmtree(out / ".seals")  # as in the folders of earlier versions
    assert vipseg(*command).exit_code == 0


def test_an_exception_becomes_an_error_line(inputs, monkeypatch):
    job = Job(find_inputs(inputs / "a.warc.gz"), None, Selection(), {})
    entry = next(job.collection().entries(job.inputs[0]))
    monkeypatch.setattr(vips, "segment", lambda *_: 1 / 0)
    record = json.loads(pages._Segmenter(job).line(0, entry, "a.warc.gz"))
    assert record["error"] == {"cause": "exception", "message": "ZeroDivisionError('division by zero')"}


def test_the_report_counts_and_escapes(out):
    html = vipseg("report", out, "-o", "-").stdout
    assert "<dt>Pages done</dt><dd>5</dd>" in html
    assert all(words in html for words in ("cut-short", URL + "lost.css", "&lt;script&gt;"))
    assert MARKUP not in html
