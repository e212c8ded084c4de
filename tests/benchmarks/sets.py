"""The page sets: a folder of real pages, each with what the reference browser made of it, listed in `index.tsv`."""

import argparse
import csv
import gzip
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Case:
    folder: Path
    set: str
    name: str
    url: str

    @property
    def path(self) -> Path:
        return self.folder / self.name

    def truth(self) -> dict[str, Any]:
        return json.loads(gzip.decompress(Path(f"{self.path}.truth.json.gz").read_bytes()))


def cases(folder: Path, sets: list[str], match: str = "") -> list[Case]:
    with (folder / "index.tsv").open(newline="", encoding="utf-8") as index:
        found = [Case(folder.resolve(), *row) for row in csv.reader(index, "excel-tab")]
    found = [case for case in found if case.set in sets and match in case.name]
    if not found:
        raise SystemExit(f"no page of {sets} matches {match!r} in {folder}")
    return found


def command_line(description: str) -> argparse.ArgumentParser:
    """Every benchmark takes the folder of the sets first."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", type=Path, help="the folder of the page sets")
    return parser
