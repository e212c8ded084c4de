"""How closely vips agrees with people, on the set `labelled`. Needs no browser.

The atoms are the text nodes and replaced elements that the reference browser shows inside a labelled
block. BCubed compares two groupings of them, counting each atom once (nodes) or by its characters
(chars); an atom in no block of ours has no recall. F1 is of the precision and recall averaged over pages.

fine     the leaves of segment(page) against the innermost labelled blocks
coarse   the leaves of segment(page, pdoc=3) against the blocks labelled as top-level
role     macro F1, by atoms, of the leaves' navigation, information and interaction
region   macro F1, by atoms, of the leaves' header, footer and main; the labels count left and right as main
faults   pages that raise, whose leaves overlap, or whose fine leaves do not refine the coarse ones
"""

import json
import sys
import traceback
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from statistics import fmean
from typing import Any, TypeVar

import layoutlite
import vips
from tests.benchmarks.sets import Case, cases, command_line

COARSE_PDOC = 3
ROLES = {"Menu": "navigation", "LinkList": "navigation", "Searchbar": "interaction"} | dict.fromkeys(
    ["Article", "Image", "Video", "Table", "Title", "Comments", "Author"], "information"
)
REGIONS = {"Header": "header", "Footer": "footer", "Content": "main"}
T = TypeVar("T")


def enclosing(xpath: str, groups: Mapping[str, T]) -> Iterator[T]:
    """The groups of a node and of its ancestors, innermost first."""
    while xpath:
        if xpath in groups:
            yield groups[xpath]
        xpath = xpath.rpartition("/")[0]


def bcubed(atoms: list[tuple[Any, Any, int]]) -> tuple[float, float]:
    """Precision and recall of (our group or None, their group, weight) triples."""
    ours: Counter[Any] = Counter()
    theirs: Counter[Any] = Counter()
    both: Counter[Any] = Counter()
    for our, their, weight in atoms:
        theirs[their] += weight
        if our is not None and weight:
            ours[our] += weight
            both[our, their] += weight
    if not both:
        return 0.0, 0.0
    precision = sum(n * n / ours[our] for (our, _), n in both.items()) / ours.total()
    recall = sum(n * n / theirs[their] for (_, their), n in both.items()) / theirs.total()
    return precision, recall


def labels(truth: dict[str, Any]) -> list[tuple[str, int, str]]:
    """XPath, level and kind of each labelled block. A label on html or body is a slip."""
    return [(xpath, level, kind) for xpath, level, kind in truth["labels"] if xpath.count("/") > 2]


def agreement(truth: dict[str, Any], groups: Mapping[str, Any], grain: str) -> dict[str, tuple[float, float]]:
    labelled = {xpath: (xpath, level) for xpath, level, _ in labels(truth)}
    atoms = []
    for xpath, _, characters in truth["content"]:
        if around := list(enclosing(xpath, labelled)):
            top_level = next((label for label in around if label[1] == 1), around[-1])
            atoms.append(
                (next(enclosing(xpath, groups), None), around[0] if grain == "fine" else top_level, characters)
            )
    return {f"{grain}_nodes": bcubed([(a, b, 1) for a, b, _ in atoms]), f"{grain}_chars": bcubed(atoms)}


def confusion(truth: dict[str, Any], ours: Mapping[str, str], classes: dict[str, str]) -> Counter[Any]:
    theirs = {xpath: classes[kind] for xpath, _, kind in labels(truth) if kind in classes}
    return Counter(
        (next(enclosing(xpath, ours), None), their)
        for xpath, _, _ in truth["content"]
        if (their := next(enclosing(xpath, theirs), None))
    )


def is_sound(fine: list[Any], coarse: list[Any]) -> bool:
    for leaves in fine, coarse:
        xpaths = Counter(node.xpath for block in leaves for node in block.nodes)
        if any(sum(enclosing(xpath, xpaths)) > 1 for xpath in xpaths):
            return False
    outer = {node.xpath: block.id for block in coarse for node in block.nodes}
    homes = [{next(enclosing(node.xpath, outer), None) for node in block.nodes} - {None} for block in fine]
    return bool(fine) and all(len(home) <= 1 for home in homes)


def score(case: Case, bare: bool, rules: str) -> dict[str, Any]:
    truth = case.truth()
    try:
        page = layoutlite.render(case.path.read_bytes(), url=case.url) if bare else layoutlite.render_file(case.path)
        fine = list(vips.segment(page, rules=rules).leaves())
        coarse = list(vips.segment(page, pdoc=COARSE_PDOC, rules=rules).leaves())
    except Exception:
        print(case.name, traceback.format_exc(limit=-2), file=sys.stderr)
        fine = coarse = []

    def by_xpath(blocks: list[Any], attribute: str) -> dict[str, Any]:
        return {node.xpath: getattr(block, attribute, None) for block in blocks for node in block.nodes}

    regions = {xpath: "main" if name in ("left", "right") else name for xpath, name in by_xpath(fine, "region").items()}
    return {
        "fault": not is_sound(fine, coarse),
        "bcubed": agreement(truth, by_xpath(fine, "id"), "fine") | agreement(truth, by_xpath(coarse, "id"), "coarse"),
        "role": confusion(truth, by_xpath(fine, "role"), ROLES),
        "region": confusion(truth, regions, REGIONS),
    }


def f1(pairs: list[tuple[float, float]]) -> float:
    precision, recall = map(fmean, zip(*pairs, strict=False))
    return round(2 * precision * recall / (precision + recall or 1), 4)


def macro_f1(counts: Counter[Any]) -> float:
    def of(name: str) -> float:
        return 2 * counts[name, name] / sum(n * pair.count(name) for pair, n in counts.items())

    return round(fmean([of(name) for name in {their for _, their in counts}] or [0]), 4)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--match", default="", help="only pages whose path holds this text")
    parser.add_argument("--worst", type=int, default=0, metavar="N", help="list the N worst pages")
    parser.add_argument("--bare", action="store_true", help="withhold linked stylesheets and images")
    parser.add_argument("--rules", choices=["default", "published"], default="default")
    arguments = parser.parse_args()
    found = cases(arguments.pages, ["labelled"], arguments.match)
    with ProcessPoolExecutor() as pool:
        scores = list(pool.map(score, found, repeat(arguments.bare), repeat(arguments.rules)))
    ranked = sorted(zip(found, scores, strict=False), key=lambda pair: f1([pair[1]["bcubed"]["fine_nodes"]]))
    for case, row in ranked[: arguments.worst]:
        print("precision {:.2f}  recall {:.2f} ".format(*row["bcubed"]["fine_nodes"]), case.name)
    summary = {name: f1([row["bcubed"][name] for row in scores]) for name in scores[0]["bcubed"]}
    summary |= {name: macro_f1(sum((row[name] for row in scores), Counter())) for name in ("role", "region")}
    faults = [case.name for case, row in zip(found, scores, strict=False) if row["fault"]]
    for name in faults:
        print("fault:", name, file=sys.stderr)
    print(json.dumps(summary | {"faults": len(faults), "pages": len(found)}))


if __name__ == "__main__":
    main()
