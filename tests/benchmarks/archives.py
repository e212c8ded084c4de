"""Real archives give their pages or a message, and a packed page gives the blocks that it gives from disk.

    python -m tests.benchmarks.archives ARCHIVES [--pages PAGES]

pages, rendered: the captures of status 200 that are pages, and those that were laid out
styled: the rendered pages that lacked no stylesheet
same_blocks: of the packed pages, those whose blocks have the same ids, rectangles and text as from disk
"""

import argparse
import json
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

import layoutlite
from layoutlite.archives import build_index, find_inputs
from layoutlite.sources import content_type_of, path_of
from tests.archives.support import blocks, response, warc, write
from tests.benchmarks.sets import cases

EXPECTED_PAGES = {"aut__example.arc.gz": 94, "pywb__iana.warc.gz": 16}
HOST = "https://packed.example"


def read(path: Path, scratch: Path) -> Counter:
    """Prints a line. Any exception but a documented one ends the benchmark."""
    counts, messages = Counter(files=1), []
    archive = layoutlite.open_archive(
        path, index_dir=scratch, on_problem=lambda entry: messages.append(entry.describe())
    )
    for capture in archive:
        counts["pages"] += 1
        try:
            missing = {diagnostic.kind for diagnostic in capture.render().diagnostics}
            counts.update(rendered=1, styled="missing-stylesheet" not in missing)
        except layoutlite.LayoutliteError as error:
            messages.append(str(error))
    counts["files_with_pages"] = int(counts["pages"] > 0)
    message = messages[0].removeprefix(str(path)) if messages else "" if counts["pages"] else archive.why_empty()
    print(f"{counts['pages']:4} pages {counts['styled']:4} styled  {path.name}  {message}")
    assert counts["pages"] == EXPECTED_PAGES.get(path.name, counts["pages"])
    return counts


def packs_alike(path: Path, scratch: Path) -> bool:
    asked = []
    from_disk = layoutlite.render_file(path, resources=asked.append)
    records = []
    for url in [path.as_uri(), *asked]:
        file = Path(path_of(url.removeprefix("file://").partition("?")[0]))
        if url.startswith("file:///") and file.is_file():
            kind = content_type_of(file) if records else "text/html"
            records.append(response(HOST + url.removeprefix("file://"), file.read_bytes(), kind))
    archive = layoutlite.open_archive(write(scratch / "packed.warc.gz", warc(*records)), index_dir=scratch)
    is_same = blocks(next(iter(archive)).render()) == blocks(from_disk)
    if not is_same:
        print(f"differs when packed: {path}")
    return is_same


def indexing(scratch: Path, count: int = 10_000) -> dict[str, float]:
    """On pages of 20 KB, gzipped by record."""
    body = random.Random(0).randbytes(10_000).hex()
    path = write(scratch / "large.warc.gz", warc(*[response(f"{HOST}/{number}", body) for number in range(count)]))
    start = time.process_time()
    build_index(find_inputs(path)[0], scratch / "large")
    built = time.process_time()
    assert sum(len(capture.read()) for capture in layoutlite.open_archive(path, index_dir=scratch / "large"))
    return {
        "index_ms_per_record": round((built - start) * 1000 / count, 2),
        "list_and_read_ms_per_page": round((time.process_time() - built) * 1000 / count, 2),
        "index_bytes_per_record": round(next((scratch / "large").glob("*.sqlite")).stat().st_size / count),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("archives", type=Path, help="a folder of archives")
    parser.add_argument("--pages", type=Path, help="the folder of the page sets, of which every eighth page is packed")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch, totals = Path(folder), Counter()
        for path in sorted(arguments.archives.iterdir()):
            if path.suffix != ".tsv":
                totals.update(read(path, scratch))
        for case in cases(arguments.pages, ["classic", "modern", "world"])[::8] if arguments.pages else []:
            totals.update(packed=1, same_blocks=packs_alike(case.path, scratch))
        print(json.dumps({**totals, **indexing(scratch)}))


if __name__ == "__main__":
    main()
