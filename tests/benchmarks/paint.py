"""How like the reference browser's screenshots our pictures are. Needs the browser, for screenshots not yet taken.

The top 2,000 px of each page are compared, at the viewport's width, after both are reduced to squares of 4 px.
  same     the share of squares whose channels all differ by at most 32 of 255
  content  the same, among the squares that differ from the page's commonest colour in either picture
  blank    `same` for a picture of that colour alone, which is what painting nothing would score
  seconds  processor time to paint the top of the page, after rendering
"""

import json
import statistics
import time
from functools import reduce
from pathlib import Path

from PIL import Image, ImageChops

import layoutlite
from tests.benchmarks.sets import cases, command_line

WIDTH, MOST_HEIGHT = 1366, 2000
SQUARE = 4
TOLERANCE = 32


def screenshot_path(folder, case):
    return folder / f"{case.name.replace('/', '-')}.png"


def take_screenshots(chosen, folder):
    from tests.reference.browser import reference_tab
    from tests.reference.record import record

    with reference_tab() as tab:
        for case in chosen:
            record(tab, case.path)
            clip = {"x": 0, "y": 0, "width": WIDTH, "height": MOST_HEIGHT}
            tab.screenshot(path=screenshot_path(folder, case), full_page=True, clip=clip)


def differing(first, second):
    largest = reduce(ImageChops.lighter, ImageChops.difference(first, second).split())
    return largest.point(lambda difference: 255 * (difference > TOLERANCE))


def similarity(ours, theirs):
    ours, theirs = ours.reduce(SQUARE), theirs.reduce(SQUARE)
    count = theirs.width * theirs.height
    blank = Image.new("RGB", theirs.size, max(theirs.getcolors(count))[1])
    wrong = differing(ours, theirs)
    content = ImageChops.lighter(differing(ours, blank), differing(theirs, blank))
    return {
        "same": 1 - wrong.histogram()[255] / count,
        "content": 1 - ImageChops.darker(wrong, content).histogram()[255] / max(content.histogram()[255], 1),
        "blank": 1 - differing(theirs, blank).histogram()[255] / count,
    }


def measure(case, folder):
    theirs = Image.open(screenshot_path(folder, case)).convert("RGB")
    page = layoutlite.render_file(case.path)
    start = time.process_time()
    ours = page.paint((0, 0, *theirs.size))
    seconds = time.process_time() - start
    pair = Image.new("RGB", (2 * theirs.width + 20, theirs.height), "magenta")
    pair.paste(ours)
    pair.paste(theirs, (theirs.width + 20, 0))
    pair.save(screenshot_path(folder, case).with_suffix(".pair.png"), compress_level=1)
    return similarity(ours, theirs) | {"seconds": seconds}


def main():
    parser = command_line(__doc__)
    parser.add_argument("screenshots", type=Path, help="where screenshots are kept, and each pair is put side by side")
    parser.add_argument("--sets", nargs="+", default=["classic", "modern", "world"])
    parser.add_argument("--every", type=int, default=8, metavar="N", help="take every Nth page of each set")
    parser.add_argument("--match", default="", metavar="TEXT")
    arguments = parser.parse_args()
    folder = arguments.screenshots
    folder.mkdir(parents=True, exist_ok=True)
    found = cases(arguments.pages, arguments.sets, arguments.match)
    chosen = [case for name in arguments.sets for case in [one for one in found if one.set == name][:: arguments.every]]
    if missing := [case for case in chosen if not screenshot_path(folder, case).exists()]:
        take_screenshots(missing, folder)
    results = {}
    for case in chosen:
        figures = measure(case, folder)
        results.setdefault(case.set, []).append(figures)
        print(*[f"{name} {figure:.3f}" for name, figure in figures.items()], case.name, sep="  ")
    means = {
        name: {"pages": len(rows)} | {key: round(statistics.mean(row[key] for row in rows), 3) for key in rows[0]}
        for name, rows in results.items()
    }
    print(json.dumps(means))


if __name__ == "__main__":
    main()
