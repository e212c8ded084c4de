import gzip
import random
import re
import tracemalloc

import pytest

from layoutlite import InputError, LayoutliteError, Limits, open_archive
from tests.archives.support import SAMPLE, URL, arc_record, http, in_every_format, response, warc, write, zipped

FORMATS = in_every_format()
RECORDS = [response(f"{URL}{number}", f"<p>{random.Random(number).randbytes(2000).hex()}") for number in range(4)]
PACKINGS = {
    "plain": b"".join,
    "records": lambda records: warc(*records),
    "whole": lambda records: warc(b"".join(records)),
}


def with_length(change):
    return lambda record: re.sub(rb"(?<=Length: )\d+", lambda match: b"%d" % (int(match[0]) + change), record)


def read(path, **arguments):
    archive = open_archive(path, **arguments)
    pages = "".join(capture.url[-1] for capture in archive if capture.read())
    return pages, [(entry.problem.cause, entry.offset) for entry in archive.problems]


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("position", [0, 1])
@pytest.mark.parametrize(
    "damage",
    [
        with_length(-100),
        with_length(100),
        with_length(10**12),
        lambda record: record.replace(b"Content-Length: ", b"Content-Length: x"),
        lambda record: b"junk" + record[8:],
        lambda record: record[:100],
        lambda record: record[:1000],
    ],
)
def test_a_damaged_record_costs_that_record(tmp_path, packing, position, damage):
    records = [damage(record) if number == position else record for number, record in enumerate(RECORDS)]
    offset = len(PACKINGS["plain" if packing == "whole" else packing](RECORDS[:position]))
    path = write(tmp_path / "a.warc", PACKINGS[packing](records))
    assert read(path) == read(path, resources=None) == ("0123".replace(str(position), ""), [("damaged-record", offset)])


@pytest.mark.parametrize(
    "damage",
    [
        lambda member: b"xx" + member[2:],
        lambda member: member[:500] + bytes(20) + member[520:],
        lambda member: member[:-8] + bytes(8),
        lambda member: member[:500],
    ],
)
@pytest.mark.parametrize("positions", [[0], [1], [1, 2]])
def test_a_damaged_gzip_member_costs_that_record(tmp_path, damage, positions):
    members = [damage(warc(record)) if number in positions else warc(record) for number, record in enumerate(RECORDS)]
    pages, problems = read(write(tmp_path / "a.warc.gz", b"".join(members)))
    assert pages == "".join(str(number) for number in range(4) if number not in positions)
    assert problems[0] == ("damaged-record", len(b"".join(members[: positions[0]])))


def test_a_damaged_arc_record(tmp_path):
    first, second, third = (arc_record(f"{URL}{number}", http("<p>" + "a\n" * 99)) for number in range(3))
    path = write(tmp_path / "a.arc", first + second[:-50] + b"\n" + third)
    assert read(path) == ("02", [("damaged-record", len(first))])


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("kept", [3, 60, 1500])
def test_a_file_cut_short(tmp_path, packing, kept):
    whole = PACKINGS[packing](RECORDS)
    start = len(PACKINGS[packing](RECORDS[:3]))
    offset = len(b"".join(RECORDS[:3])) if packing == "whole" else start
    path = write(tmp_path / "a.warc", whole[: start + kept + (100 if packing == "whole" else 0)])
    assert read(path) == ("012", [("cut-short", offset)])


def test_a_wacz_cut_short_gives_the_records_that_it_has(tmp_path):
    data = zipped({"archive/a.warc.gz": warc(*RECORDS)})[:-1000]
    assert read(write(tmp_path / "a.wacz", data)) == ("012", [("cut-short", len(data))])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.warc", b"", "is empty"),
        ("a.warc", b"something else", "no WARC or ARC record"),
        ("a.warc.zst", b"\x28\xb5\x2f\xfd", "zstd"),
        ("a.wacz", zipped({"a.txt": ""}), "holds no WARC"),
        ("a.wacz", zipped({"a.wacz": zipped({"a.wacz": zipped({"a.wacz": FORMATS["nested.wacz"]})})}), "too deeply"),
        ("a.har", b"[" * 10, "no valid JSON"),
        ("a.har", warc(b" " * 10_000), "snapshot_bytes"),
        ("a.mhtml", b"x", "no HTML part"),
        ("a.webarchive", b"bplist00", "no valid Safari"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_without_pages_names_the_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        list(open_archive(write(tmp_path / name, content), limits=Limits(snapshot_bytes=5000)))


def mutated(data, chance):
    at, size = chance.randrange(len(data)), chance.choice([1, 1, 2, 8, 100])
    middle = chance.choice([b"", chance.randbytes(size), b"\xff" * size, bytes(size), data[at : at + size] * 2])
    return data[:at] + middle + data[at + size :] if chance.random() < 0.9 else data[:at]


@pytest.mark.parametrize("name", FORMATS)
def test_mutations_give_pages_problems_or_documented_errors(tmp_path, name):
    chance, outcomes = random.Random(name), set()
    for _ in range(40):
        path = write(tmp_path / name, mutated(FORMATS[name], chance))
        try:
            outcomes.add(len([capture.read() for capture in open_archive(path, resources=None)]))
        except LayoutliteError:
            outcomes.add(0)
    assert 0 in outcomes


def test_an_archive_is_never_held_in_memory(tmp_path):
    page = response(URL, random.Random(0).randbytes(100_000))
    path = write(tmp_path / "a.warc.gz", gzip.compress(page * 100, 0))
    list(open_archive(SAMPLE))
    tracemalloc.start()
    try:
        assert sum(len(capture.read()) for capture in open_archive(path)) == 10_000_000
        assert tracemalloc.get_traced_memory()[1] < 4_000_000
    finally:
        tracemalloc.stop()
