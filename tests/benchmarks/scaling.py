"""What ten times the input costs, in time and in peak memory, for rendering and segmenting. Linear growth is 10."""

import argparse
import gc
import json
import time
import tracemalloc

import layoutlite
import vips


def numbered(template, count):
    return "".join(template.replace("#", str(number)) for number in range(count))


def siblings_under(selector):
    return lambda n: f"<style>{selector} {{ color: red }}</style><div>" + "<p>a</p>" * n


SHAPES = {
    "paragraphs": (500, lambda n: numbered("<p>Paragraph # of <b>several</b> words.", n)),
    "words in one paragraph": (5000, lambda n: "<p>" + "some more words, " * (n // 3)),
    "table rows": (300, lambda n: "<table>" + numbered("<tr><td>#<td>a cell<td>another", n)),
    "floats": (500, lambda n: numbered("<div style='float: left; width: 90px'>#</div>", n)),
    "flex items": (500, lambda n: "<div style='display: flex; flex-wrap: wrap'>" + numbered("<p>item #", n)),
    "grid items": (500, lambda n: "<div style='display: grid; grid: auto / 1fr auto'>" + numbered("<p>item #", n)),
    "rules": (
        300,
        lambda n: f"<style>{numbered('div .c# { top: #px }', n)}</style><div>" + numbered("<p class=c#>a", n),
    ),
    "descendant rules": (
        300,
        lambda n: f"<style>{numbered('.c# p { top: #px }', n)}</style>" + numbered("<div class=c#><p>a</div>", n),
    ),
    "siblings under :nth-child": (500, siblings_under("p:nth-child(2n of p), p:nth-last-of-type(3n)")),
    "siblings under ~": (500, siblings_under("p ~ p ~ p, div ~ p")),
    "siblings under :has": (500, siblings_under("p:has(~ p), p:has(~ div), div:has(p) p")),
    "blocks to segment": (
        200,
        lambda n: numbered("<section style='border: solid'><h2>Title #</h2><p>Text</section>", n),
    ),
    "depth of tables": (12, lambda n: "<table><tr><td>a" * n),
    "depth of flex boxes": (
        50,
        lambda n: "<div style='display: flex; flex-flow: column'>a<div style='display: flex'>b" * (n // 2),
    ),
    "depth of grids": (50, lambda n: "<div style='display: grid'>a" * n),
    "depth of inline elements": (50, lambda n: "<span style='padding: 1px'>a " * n),
}


def work(html, parser):
    page = layoutlite.render("<!doctype html>" + html, parser=parser)
    return [node.rect for node in page.nodes()], [leaf.text for leaf in vips.segment(page).leaves()]


def seconds(html, parser, repeats):
    start = time.process_time()
    for _ in range(repeats):
        work(html, parser)
    return (time.process_time() - start) / repeats


def best_times(small, large, parser):
    """In turn and for as long each, so that a slow moment of the machine is as likely to hit either."""
    rounds = [(seconds(small, parser, 10), seconds(large, parser, 1)) for _ in range(5)]
    return [min(times) for times in zip(*rounds, strict=True)]


def peak_bytes(html, parser):
    gc.collect()
    tracemalloc.start()
    work(html, parser)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main():
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("--parser", default="html5lib")
    command.add_argument("--match", default="", help="only the shapes whose name holds this text")
    command.add_argument("--larger", action="store_true", help="start ten times as large, which no depth can")
    arguments = command.parse_args()
    growth = {}
    for name, (size, make) in SHAPES.items():
        if arguments.match in name and not (arguments.larger and name.startswith("depth")):
            size *= 10 if arguments.larger else 1
            pages = make(size), make(10 * size)
            small, large = best_times(*pages, arguments.parser)
            less, more = [peak_bytes(html, arguments.parser) for html in pages]
            growth[name] = {"time": round(large / small, 1), "memory": round(more / less, 1)}
            print(f"{name:28}{10 * size:7}{large:7.2f} s  time x{large / small:5.1f}  memory x{more / less:5.1f}")
    print(json.dumps(growth))


if __name__ == "__main__":
    main()
