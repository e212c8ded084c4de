"""How closely layoutlite agrees with the reference browser. Every figure is a mean over pages.

near     element boxes whose x, y, width and height are each within 2 px or 2 %
exact    the same, within 1 px
perfect  pages on which every element box is exact
size     element boxes whose width and height are near, wherever they stand
text     visible text nodes and replaced elements whose box is near
style    elements whose ten recorded properties all agree
visible  F1 of the text that a reader sees, by characters

A box that only one side has counts as wrong, and a page that raises scores zero.
"""

import json
import re
import sys
import traceback
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import repeat
from statistics import fmean
from typing import Any

import layoutlite
from tests.benchmarks.sets import Case, cases, command_line
from tests.reference.compare import close, has_area, same_value

FIGURES = ["near", "exact", "perfect", "size", "text", "style", "visible"]
Box = Sequence[float]


@dataclass
class Reading:
    """What an engine made of a page, by XPath."""

    boxes: dict[str, Box] = field(default_factory=dict)
    styles: dict[str, list[str]] = field(default_factory=dict)
    characters: dict[str, int] = field(default_factory=dict)


def read_layoutlite(case: Case, properties: list[str], parser: str) -> Reading:
    reading = Reading()
    for node in layoutlite.render_file(case.path, parser=parser).nodes():
        if (rect := node.rect) is None:
            continue
        xpath = node.xpath
        reading.boxes[xpath] = (rect.x, rect.y, rect.width, rect.height)
        if node.tag != "#text":
            reading.styles[xpath] = [node.style[name] for name in properties]
        elif node.visible:
            reading.characters[xpath] = len("".join(node.text.split()))
    return reading


def share(hits: Iterable[bool]) -> float:
    return fmean(list(hits) or [True])


def compare(reading: Reading, truth: dict[str, Any]) -> dict[str, float]:
    pairs = [(reading.boxes.get(xpath), box) for xpath, box, _ in truth["elements"]]
    pairs = [pair for pair in pairs if has_area(pair[0]) or has_area(pair[1])]
    seen = {xpath: count for xpath, _, count in truth["content"] if count}
    opaque = re.compile(r"/(svg|math|select|textarea|iframe|video|audio|marquee)\[")
    extra = sum(n for xpath, n in reading.characters.items() if xpath not in seen and not opaque.search(xpath))
    found = sum(n for xpath, n in seen.items() if xpath in reading.characters)
    return {
        "near": share(close(*pair, 2, 0.02) for pair in pairs),
        "exact": share(close(*pair, 1, 0) for pair in pairs),
        "perfect": float(all(close(*pair, 1, 0) for pair in pairs)),
        "size": share(close(*pair, 2, 0.02, first=2) for pair in pairs),
        "text": share(close(reading.boxes.get(xpath), box, 2, 0.02) for xpath, box, _ in truth["content"]),
        "style": share(
            xpath in reading.styles and all(map(same_value, reading.styles[xpath], values))
            for xpath, _, values in truth["elements"]
            if values
        ),
        "visible": 2 * found / (found + extra + sum(seen.values())) if seen else float(not extra),
    }


def score(case: Case, parser: str) -> dict[str, float]:
    truth = case.truth()
    try:
        return compare(read_layoutlite(case, truth["properties"], parser), truth)
    except Exception:
        print(case.name, traceback.format_exc(limit=-2), file=sys.stderr)
        return dict.fromkeys(FIGURES, 0.0) | {"raised": 1}


def explain(case: Case, parser: str, limit: int = 25) -> None:
    """Print the likeliest causes: wrong styles, then boxes that are wrong while their parts are right."""
    truth = case.truth()
    reading = read_layoutlite(case, truth["properties"], parser)
    styles = [
        f"  {xpath} {name}: {ours!r}, browser {theirs!r}"
        for xpath, _, values in truth["elements"]
        if values and xpath in reading.styles
        for name, ours, theirs in zip(truth["properties"], reading.styles[xpath], values, strict=False)
        if not same_value(ours, theirs)
    ]
    wrong = [
        (xpath, ours, box)
        for xpath, box, _ in truth["elements"]
        if (has_area(ours := reading.boxes.get(xpath)) or has_area(box)) and not close(ours, box, 1, 0, first=2)
    ]
    parents = {xpath[:end] for xpath, _, _ in wrong for end, letter in enumerate(xpath) if letter == "/"}
    moved = [
        (xpath, ours, box)
        for xpath, box, _ in truth["elements"]
        if has_area(box) and close(ours := reading.boxes.get(xpath), box, 1, 0, first=2) and not close(ours, box, 1, 0)
    ]
    print(case.name, f"\n{len(styles)} style values differ", *styles[:limit], sep="\n")
    for title, rows in [("innermost wrong sizes", [r for r in wrong if r[0] not in parents]), ("moved boxes", moved)]:
        print(f"{len(rows)} {title}")
        for xpath, ours, box in rows[:limit]:
            print(f"  {xpath} {ours and [round(n, 2) for n in ours]}, browser {box}")


def summarise(found: list[Case], scores: list[dict[str, float]]) -> dict[str, dict[str, float]]:
    summary = {}
    for name in dict.fromkeys(case.set for case in found):
        rows = [row for case, row in zip(found, scores, strict=False) if case.set == name]
        summary[name] = {figure: round(fmean(row[figure] for row in rows), 4) for figure in FIGURES}
        summary[name] |= {"pages": len(rows), "raised": sum("raised" in row for row in rows)}
    return summary


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("sets", nargs="*", default=["classic", "modern", "world"])
    parser.add_argument("--match", default="", help="only pages whose path holds this text")
    parser.add_argument("--worst", type=int, default=0, metavar="N", help="list the N worst pages")
    parser.add_argument("--explain", action="store_true", help="show what differs, page by page")
    parser.add_argument("--parser", choices=["html5lib", "native"], default="html5lib")
    arguments = parser.parse_args()
    found = cases(arguments.pages, arguments.sets, arguments.match)
    if arguments.explain:
        for case in found:
            explain(case, arguments.parser)
        return
    with ProcessPoolExecutor() as pool:
        scores = list(pool.map(score, found, repeat(arguments.parser)))
    for case, row in sorted(zip(found, scores, strict=False), key=lambda pair: pair[1]["near"])[: arguments.worst]:
        print(*(f"{figure} {row[figure]:.2f}" for figure in FIGURES), case.name, sep="  ")
    print(json.dumps(summarise(found, scores)))


if __name__ == "__main__":
    main()
