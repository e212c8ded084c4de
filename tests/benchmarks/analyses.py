"""What each analysis adds to the processor time of rendering and segmenting, which should be at most 0.15.

Segmenting includes the role and region of each leaf, as `vipseg segment` prints them. Each analysis then runs once on
the page and gives its whole result. `adds` is the ratio of the total times, and `worst` that of the worst page.
The first page of a set runs once more beforehand, to load the libraries and their lists.
"""

import json
import time

import layoutlite
import vips
from layoutlite.version import is_compiled
from tests.benchmarks.sets import cases, command_line

ANALYSES = {
    "links": lambda page, root: [link.as_dict() for link in vips.links(page, root)],
    "record": lambda page, root: vips.page_record(page, root),
    "terms": lambda page, root: vips.terms(page, root).weights(),
    "terms --region main": lambda page, root: vips.terms(page, root, regions="main").weights(),
}


def segmented(case, parser):
    page = layoutlite.render_file(case.path, url=case.url, parser=parser)
    root = vips.segment(page)
    return page, root, [(leaf.role, leaf.region) for leaf in root.leaves()]


def timed(function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def measure(case, parser):
    base, (page, root, _) = timed(segmented, case, parser)
    return {"base": base} | {name: timed(analysis, page, root)[0] for name, analysis in ANALYSES.items()}


def summarise(rows):
    base = sum(row["base"] for row in rows)
    figures = {"pages": len(rows), "base_ms": round(1000 * base / len(rows))}
    for name in ANALYSES:
        total, worst = sum(row[name] for row in rows), max(row[name] / row["base"] for row in rows)
        figures[name] = {
            "ms": round(1000 * total / len(rows), 1),
            "adds": round(total / base, 3),
            "worst": round(worst, 2),
        }
    return figures


def main():
    parser = command_line(__doc__)
    parser.add_argument("sets", nargs="*", default=["classic", "modern", "world"])
    parser.add_argument("--parser", choices=["html5lib", "native"], default="html5lib")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only each Nth page")
    arguments = parser.parse_args()
    for name in arguments.sets:
        chosen = cases(arguments.pages, [name])[:: arguments.every]
        rows = [measure(case, arguments.parser) for case in [chosen[0], *chosen]][1:]
        print(json.dumps({"set": name, "parser": arguments.parser, "compiled": is_compiled()} | summarise(rows)))


if __name__ == "__main__":
    main()
