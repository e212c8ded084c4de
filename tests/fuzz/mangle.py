"""Cut, splice and re-encode real pages. Each must give a result or a documented error."""

import json
import random
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import layoutlite
from tests.benchmarks.sets import cases, command_line
from tests.fuzz.faults import Faults
from tests.fuzz.targets import examine, examine_blocks

ENCODINGS = ["utf-8", "utf-16", "utf-16-be", "cp1252", "cp1256", "shift_jis", "gbk"]
LONGEST_PIECE = 12_000


def piece(data, dice):
    start = dice.randrange(len(data))
    return data[start : start + dice.randrange(LONGEST_PIECE)]


def mangle(page, others, dice):
    """The head, for its sheets; pieces of this and other pages; and perhaps another encoding."""
    data = page[: dice.randrange(LONGEST_PIECE)]
    for _ in range(dice.randrange(4)):
        data += piece(dice.choice([page, page, dice.choice(others)]), dice)
    if dice.random() < 0.3:
        data = data.decode(dice.choice(["utf-8", "latin-1"]), "replace").encode(dice.choice(ENCODINGS), "replace")
    return data


def main():
    command = command_line(__doc__)
    command.add_argument("faults", type=Path, help="the folder for inputs that fail")
    command.add_argument("--count", type=int, default=20_000)
    command.add_argument("--seed", type=int, default=0)
    arguments = command.parse_args()
    paths = [case.path for case in cases(arguments.pages, ["classic", "modern", "world"])]
    folder = arguments.pages.resolve()
    pages = [path.read_bytes() for path in paths]
    dice, faults = random.Random(arguments.seed), Faults(arguments.faults)

    def job(data):
        parser = dice.choice(["html5lib", "native"])
        url = f"http://pages.test/{quote(path.relative_to(folder).as_posix())}"
        with suppress(layoutlite.LayoutliteError):
            page = layoutlite.render(data, url, {"/": folder}, parser=parser)
            examine(page)
            examine_blocks(page)

    for number in range(arguments.count):
        index = number * len(paths) // arguments.count
        path = paths[index]
        faults.try_out(job, mangle(pages[index], pages, dice))
    print(json.dumps({"pages": faults.runs, "faults": sorted(faults.kinds)}))


if __name__ == "__main__":
    main()
