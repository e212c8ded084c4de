"""How closely vips.main_text agrees with the article bodies that people marked.

The pages come without their stylesheets, as in most crawls. Precision and recall are over runs of
four words, averaged over pages; f1 is of those two means. A page that raises scores zero.
"""

import gzip
import json
import re
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean

import layoutlite
import vips
from tests.benchmarks.sets import command_line


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[start : start + 4]) for start in range(max(1, len(words) - 3)) if words)


def overlap(ours: str, theirs: str) -> tuple[float, float]:
    found, wanted = shingles(ours), shingles(theirs)
    both = (found & wanted).total()
    return both / (found.total() or 1), both / (wanted.total() or 1)


def score(article: dict[str, str]) -> tuple[float, float]:
    try:
        return overlap(vips.main_text(layoutlite.render(article["html"], url=article["url"])), article["text"])
    except Exception:
        print(article["url"], traceback.format_exc(limit=-2), file=sys.stderr)
        return 0.0, 0.0


def articles(folder: Path) -> list[dict[str, str]]:
    with gzip.open(folder / "articles.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


def summarise(scores: list[tuple[float, float]]) -> dict[str, float]:
    precision, recall = map(fmean, zip(*scores, strict=False))
    figures = {"precision": precision, "recall": recall, "f1": 2 * precision * recall / (precision + recall or 1)}
    return {name: round(value, 4) for name, value in figures.items()} | {"pages": len(scores)}


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--worst", type=int, default=0, metavar="N", help="list the N worst pages")
    arguments = parser.parse_args()
    found = articles(arguments.pages)
    with ProcessPoolExecutor() as pool:
        scores = list(pool.map(score, found))
    for article, pair in sorted(zip(found, scores, strict=False), key=lambda row: min(row[1]))[: arguments.worst]:
        print("precision {:.2f}  recall {:.2f} ".format(*pair), article["url"])
    print(json.dumps(summarise(scores)))


if __name__ == "__main__":
    main()
