"""Folders that released versions wrote."""

import json
import shutil
from pathlib import Path

import pytest

import layoutlite
import vips
from layoutlite.provenance import LIBRARIES, versions
from tests.support import CORPUS
from tests.vips.batch.support import crawl, vipseg

RELEASED = sorted((Path(__file__).parent / "released").iterdir())


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_it_opens_whole(folder, tmp_path):
    (part,) = folder.glob("*.jsonl")
    records = list(vips.read_batch(folder))
    assert len(records) == 3
    assert records == [json.loads(line) for line in part.read_bytes().splitlines()]
    assert vipseg("report", folder, "-o", tmp_path / "report.html").exit_code == 0


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_its_run_goes_on(folder, tmp_path, monkeypatch):
    out = shutil.copytree(folder, tmp_path / "out")
    manifest = json.loads((out / "manifest.json").read_bytes())
    manifest["settings"]["versions"] = versions(LIBRARIES) | {"layoutlite": folder.name}  # as if on this machine
    (out / "manifest.json").write_text(json.dumps(manifest))
    monkeypatch.chdir(CORPUS.parent)
    inputs = ["corpus/archives/sample.warc.gz", crawl(tmp_path / "more.warc.gz", [1])]
    assert vipseg("batch", *inputs, "-o", out, "--with", "text", "--jobs", 1).exit_code == 0
    records = list(vips.read_batch(out))
    assert len(records) == 4
    assert all(record in records for record in vips.read_batch(folder))
    assert json.loads((out / "manifest.json").read_bytes())["continued_by"] == [layoutlite.__version__]
