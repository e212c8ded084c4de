"""Lay out generated documents here and in the reference browser, and shrink each disagreement to a few lines."""

import argparse
import json
import random
import time
from pathlib import Path

from hypothesis import HealthCheck, Phase, find, settings
from hypothesis.errors import NoSuchExample

from layoutlite.testing import strategies
from tests.reference.browser import reference_tab
from tests.reference.compare import differences
from tests.reference.record import SCRIPT
from tests.reference.recording import PROPERTIES


def disagreements(tab, document):
    # Parsing into the open document spares a navigation for each example.
    tab.evaluate("html => { document.body.innerHTML = html }", document.content.html())
    truth = json.loads(tab.evaluate(SCRIPT, PROPERTIES))
    return differences(document.render(), {"properties": PROPERTIES, **truth})


def smallest_disagreement(tab, documents, seed, examples, shrink_seconds):
    """The simplest document found on which the two differ, or None."""
    verdicts = {}
    deadline = None

    def differs(document):
        nonlocal deadline
        html = document.html()
        if html not in verdicts:
            verdicts[html] = (deadline is None or time.monotonic() < deadline) and bool(disagreements(tab, document))
            if verdicts[html] and deadline is None:
                deadline = time.monotonic() + shrink_seconds
        return verdicts[html]

    options = settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
    )
    try:
        return find(documents, differs, settings=options, random=random.Random(seed))
    except NoSuchExample:
        return None


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--features", nargs="*", choices=strategies.FEATURES, default=strategies.FEATURES)
    parser.add_argument("--seed", type=int, default=0, help="of the first search")
    parser.add_argument("--searches", type=int, default=5, help="each ends at its first disagreement")
    parser.add_argument("--examples", type=int, default=200, help="the most documents that a search tries")
    parser.add_argument("--shrink-seconds", type=float, default=20)
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write each disagreement there as a page")
    return parser.parse_args()


def main():
    arguments = parse_arguments()
    documents = strategies.documents(arguments.features)
    found = 0
    with reference_tab() as tab:
        tab.set_content("<!doctype html>")
        for seed in range(arguments.seed, arguments.seed + arguments.searches):
            document = smallest_disagreement(tab, documents, seed, arguments.examples, arguments.shrink_seconds)
            if document is None:
                print(f"seed {seed}: no disagreement", flush=True)
                continue
            found += 1
            print(f"seed {seed}:", document, *disagreements(tab, document), "", sep="\n", flush=True)
            if arguments.save:
                arguments.save.mkdir(parents=True, exist_ok=True)
                (arguments.save / f"seed-{seed}.html").write_text(document.html(), encoding="utf-8")
    raise SystemExit(1 if found else 0)


if __name__ == "__main__":
    main()
