"""Times each feature through the library and the command line, on a small page and on large ones.

library  ms in a warm process, for the feature alone on a rendered page; `render` and `batch` start from the file
command  ms for the whole command, from a cold start
browser  ms to start the reference browser and load the small page, with --browser
memory   the largest peak, in MB, of `vipseg segment` over the pages of `modern`, with --memory
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import layoutlite
import vips
from tests.benchmarks.sets import cases, command_line
from tests.support import CORPUS

SMALL = CORPUS / "pages" / "gazette.html"


def batch(path):
    return list(vips.segment_archives(path, jobs=1))


FEATURES = {
    "render": (layoutlite.render_file, "layoutlite boxes {page}"),
    "segment": (lambda page: [(b.text, b.role, b.region) for b in vips.segment(page).leaves()], "vips segment {page}"),
    "text": (vips.main_text, "vips text {page}"),
    "terms": (vips.terms, "vips terms {page}"),
    "links": (vips.links, "vips links {page}"),
    "record": (vips.page_record, "vips record {page}"),
    "paint": (lambda page: page.picture().png(), "layoutlite paint {page} -o {out}/page.png"),
    "inspect": (vips.inspect, "vips inspect {page} -o {out}/report.html"),
    "batch": (batch, "vips batch {page} -o {out} --jobs 1"),
}


def milliseconds(job, *arguments):
    start = time.perf_counter()
    job(*arguments)
    return 1000 * (time.perf_counter() - start)


def time_library(feature, path):
    takes_path = feature in (layoutlite.render_file, batch)
    return min(milliseconds(feature, path if takes_path else layoutlite.render_file(path)) for _ in range(2))


def run(command, path):
    """Returns the command's peak memory in MB."""
    with tempfile.TemporaryDirectory() as out:
        arguments = [word.format(page=path, out=out) for word in command.split()]
        process = subprocess.Popen(
            [sys.executable, "-m", *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{' '.join(arguments)} failed")
    return usage.ru_maxrss / 1024


def time_browser():
    code = f"from tests.reference.browser import reference_tab as tab\nwith tab() as it: it.goto('{SMALL.as_uri()}')"
    return min(milliseconds(subprocess.check_call, [sys.executable, "-c", code]) for _ in range(3))


def main():
    command = command_line(__doc__)
    command.add_argument("--browser", action="store_true")
    command.add_argument("--memory", action="store_true")
    arguments = command.parse_args()
    modern = sorted((case.path for case in cases(arguments.pages, ["modern"])), key=lambda path: path.stat().st_size)
    results = {}
    if arguments.memory:  # first, since a child's peak starts at its parent's size
        peak, path = max((run("vips segment {page}", path), path) for path in modern)
        results["memory"] = {"mb": round(peak), "page": path.parent.name}
    if arguments.browser:
        results["browser"] = round(time_browser())
    inputs: dict[str, Path] = {"small": SMALL, "median": modern[len(modern) // 2], "largest": modern[-1]}
    for name, (feature, line) in FEATURES.items():
        row = results[name] = {}
        for size, path in inputs.items():
            row[f"library_{size}"] = round(time_library(feature, path), 1)
            row[f"command_{size}"] = round(min(milliseconds(run, line, path) for _ in range(2)))
        print(name, row, file=sys.stderr)
    print(json.dumps(results))


if __name__ == "__main__":
    main()
