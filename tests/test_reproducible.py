import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.fingerprint import fingerprint
from tests.support import CORPUS

PAGES = sorted(CORPUS.glob("*/*.html"))


def test_results_depend_on_neither_hash_seed_nor_locale_nor_earlier_pages_nor_threads():
    with ThreadPoolExecutor(4) as threads:
        here = sorted(
            f"{page.parent.name}/{page.stem} {digest}"
            for page, digest in zip(PAGES, threads.map(fingerprint, PAGES), strict=True)
        )
    environment = {**os.environ, "PYTHONHASHSEED": "7", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "tests.fingerprint", "--reverse"]
    there = subprocess.run(command, cwd=CORPUS.parent, env=environment, capture_output=True, text=True, check=True)
    assert there.stdout.splitlines() == here
