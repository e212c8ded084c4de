"""What ten times the input costs in instructions, which no cache or neighbour changes. Needs valgrind."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.scaling import SHAPES, work


def run_shapes():
    """Callgrind starts a new count at each call of `os.getppid`: three a shape, of which the first is the warm-up."""
    for size, make in SHAPES.values():
        small, large = make(size), make(10 * size)
        for pages in ([large, small], [small], [large]):
            for html in pages:
                work(html, "html5lib")
            os.getppid()


def main():
    with tempfile.TemporaryDirectory() as folder:
        valgrind = [
            "valgrind",
            "-q",
            "--tool=callgrind",
            "--dump-before=os_getppid",
            f"--callgrind-out-file={folder}/n",
        ]
        subprocess.run([*valgrind, sys.executable, "-c", f"import {__spec__.name} as m; m.run_shapes()"], check=True)
        dumps = [Path(folder, f"n.{number + 1}").read_text() for number in range(3 * len(SHAPES))]
    counts = [int(re.search(r"(?:summary|totals): (\d+)", dump)[1]) for dump in dumps]
    rows = zip(SHAPES, counts[1::3], counts[2::3], strict=True)
    print(json.dumps({name: round(large / small, 1) for name, small, large in rows}))


if __name__ == "__main__":
    main()
