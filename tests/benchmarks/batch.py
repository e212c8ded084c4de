"""`vipseg batch` against a plain loop, with two workers against one, and on a small crawl against a large one.

The last line is JSON:
  ms_per_page           wall time of one worker on the real pages, start-up included
  against_loop          the speed of one worker over that of a loop over the library that builds the same records
  two_workers           the speed of two workers over that of one
  bytes_per_page        of the JSON lines
  time_growth           time per generated page, start-up excluded, in the large crawl over the small
  memory_growth         the same for the peak resident memory of all processes together
  worker_mb             the peak of any one process in any run
  sheet_scans, font_loads   for twenty pages of one site, which share one of each
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import psutil

import layoutlite
from layoutlite.css.stylesheets import _scan
from layoutlite.text.face import open_faces
from tests.archives.support import URL, response, warc, write
from tests.benchmarks.sets import cases, command_line

LOOP = """
import sys, layoutlite, vips
from vips.batch.records import encode, page_record
with open(sys.argv[1], "wb") as file:
    for index, capture in enumerate(layoutlite.open_archive(sys.argv[3:])):
        page = capture.render(parser=sys.argv[2])
        file.write(encode(page_record(index, capture.entry, page, vips.segment(page), ())))
"""


class Cost(NamedTuple):
    seconds: float
    total_mb: float
    largest_mb: float


def measure(folder: Path, *arguments: object) -> Cost:
    environment = os.environ | {"LAYOUTLITE_INDEXES": str(folder / "indexes")}
    started, total, largest = time.perf_counter(), 0, 0
    process = psutil.Popen([sys.executable, *map(str, arguments)], env=environment, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            sizes = [each.memory_info().rss for each in [process, *process.children()]]
            total, largest = max(total, sum(sizes)), max(largest, *sizes)
        time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"a run ended with status {process.returncode}")
    return Cost(time.perf_counter() - started, total / 1e6, largest / 1e6)


def batch(folder: Path, *arguments: object) -> tuple[Cost, Path]:
    out = Path(tempfile.mkdtemp(dir=folder))
    return measure(folder, "-m", "vips", "batch", "-o", out, *arguments), out


def site(path: Path, pages: int) -> Path:
    font = min(Path(str(files("layoutlite"))).rglob("LiberationMono*")).read_bytes()
    css = "@font-face { font-family: Own; src: url(own.ttf) } h1 { font-family: Own } p { width: 300px }"
    html = "<!doctype html><link rel=stylesheet href=s.css><h1>Page {0}</h1><p>Words of page {0}."
    shared = [response(URL + "s.css", css, "text/css"), response(URL + "own.ttf", font + b"\0" * 4, "font/ttf")]
    return write(path, warc(*shared, *[response(f"{URL}{number}", html.format(number)) for number in range(pages)]))


def speed(folder: Path, pages: list[Path], parser: str) -> dict[str, float]:
    loop = measure(folder, "-c", LOOP, folder / "loop.jsonl", parser, *pages)
    (one, out), (two, _) = [batch(folder, "--parser", parser, "--jobs", jobs, *pages) for jobs in (1, 2)]
    return {
        "ms_per_page": 1000 * one.seconds / len(pages),
        "against_loop": loop.seconds / one.seconds,
        "two_workers": one.seconds / two.seconds,
        "bytes_per_page": sum(path.stat().st_size for path in out.glob("*.jsonl")) / len(pages),
        "worker_mb": max(one.largest_mb, two.largest_mb),
    }


def growth(folder: Path, sizes: list[int]) -> dict[str, float]:
    start, small, large = [batch(folder, "--jobs", 2, site(folder / f"{n}.warc.gz", n))[0] for n in (2, *sizes)]
    return {
        "time_growth": (large.seconds - start.seconds) / sizes[1] / ((small.seconds - start.seconds) / sizes[0]),
        "memory_growth": large.total_mb / small.total_mb,
        "worker_mb": large.largest_mb,
    }


def sharing(folder: Path) -> dict[str, float]:
    layoutlite.render("<h1>a</h1><p>b")
    scans, loads = len(_scan.cache), open_faces.cache_info().misses
    for capture in layoutlite.open_archive(site(folder / "site.warc.gz", 20), index_dir=folder / "indexes"):
        capture.render()
    return {"sheet_scans": len(_scan.cache) - scans, "font_loads": open_faces.cache_info().misses - loads}


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--sets", nargs="+", default=["classic"])
    parser.add_argument("--count", type=int, help="how many real pages to take; all by default")
    parser.add_argument("--parser", default="html5lib")
    parser.add_argument("--sizes", type=int, nargs=2, default=[1000, 10_000], metavar=("SMALL", "LARGE"))
    arguments = parser.parse_args()
    pages = [case.path for case in cases(arguments.pages, arguments.sets)][: arguments.count]
    with tempfile.TemporaryDirectory() as name:
        real, generated = speed(Path(name), pages, arguments.parser), growth(Path(name), arguments.sizes)
        figures = real | generated | sharing(Path(name)) | {"worker_mb": max(real["worker_mb"], generated["worker_mb"])}
    print(json.dumps({name: round(figure, 2) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
