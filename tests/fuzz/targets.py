"""What the fuzzers aim at. Each target takes any bytes, and raises only if it finds a fault."""

import math
import random
import re
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import layoutlite
import vips
from layoutlite.css.lexing import words
from layoutlite.css.serialize import property_names
from tests.archives.support import in_every_format
from tests.fuzz.drawings import generated_drawing
from tests.support import CORPUS

SAMPLE = "<div id=a class='a b' lang=en><p>Some <a href=x>words</a><input><img alt=i></p><ul><li>one<li>two</ul></div>"
TAGS = words(
    "div div div span span p a ul li table tr td td caption col img input select textarea button fieldset legend "
    "details summary br hr ruby rt svg iframe marquee h1 nav footer pre font center bdo dialog video"
)
ATTRIBUTES = words("colspan rowspan width height size rows")
TEXTS = [
    "a",
    "some words in a row ",
    " ",
    "\n",
    "\t",
    "مرحبا بكم",
    "漢字、かな。",
    "soft\xadhyphen",
    "\u202e",
    "😀",
    "x" * 90,
]
EXTREMES = ["0", "-1", "0.001", "1e9", "-1e9", "1e38", "99999999999", "2", "300"]
NUMBER = re.compile(r"(?<![\w#])\d+(?:\.\d+)?")


@cache
def pages():
    return [path.read_text(encoding="utf-8", errors="replace") for path in sorted(CORPUS.glob("*/*.html"))]


@cache
def sheets():
    return [sheet for page in pages() for sheet in re.findall(r"<style>(.*?)</style>", page, re.DOTALL)]


@cache
def declarations():
    """Every declaration of the corpus, grouped by property so that rare properties get their turn."""
    by_name = {}
    for page in pages():
        for name, value in re.findall(r"""(?<=[{;"'])\s*([-a-z]+):\s*([^;{}"'<>\n]+)""", page):
            by_name.setdefault(name, {})[f"{name}:{value.strip()}"] = None
    return [list(group) for group in by_name.values()] + [
        list(by_name[name]) for name in ["display"] * 30 + ["position"] * 6
    ]


def examine(page, styles=("display", "width")):
    for node in page.nodes():
        assert all(map(math.isfinite, node.rect or ())), node
        assert not any(re.search(r"\b(nan|inf)", node.style[name]) for name in styles if name in ("width", "height"))
        _ = node.visible, [node.style[name] for name in styles]


def examine_blocks(page):
    """The leaves hold each visible text once, and the DoC never falls."""
    root = vips.segment(page)
    held = [inner for leaf in root.leaves() for node in leaf.nodes for inner in node.walk() if inner.tag == "#text"]
    shown = [node for node in page.revealed().root.walk() if node.tag == "#text" and node.text.strip() and node.visible]
    assert len(set(held)) == len(held)
    assert set(shown) <= set(held)
    for block in root.walk():
        assert all(child.doc >= block.doc for child in block.children)
        assert all(map(math.isfinite, block.rect))
    _ = [(leaf.text, leaf.role, leaf.region) for leaf in root.leaves()], vips.main_text(page)


def generated_page(data):
    """Bytes as choices: which element to open, with which of the corpus's declarations, at which extreme."""
    choices = iter(data)

    def pick(options):
        return options[next(choices, 0) % len(options)]

    def declaration():
        text = pick(pick(declarations()))
        return NUMBER.sub(lambda _: pick(EXTREMES), text) if pick(range(6)) == 0 else text

    html, open_tags = [pick(["", "<!doctype html>", "<!doctype html><html dir=rtl>"])], []
    for choice in choices:
        if choice % 4 == 0 and open_tags:
            html.append(f"</{open_tags.pop()}>")
        elif choice % 4 == 1:
            html.append(pick(TEXTS))
        else:
            open_tags.append(pick(TAGS))
            span = f" {pick(ATTRIBUTES)}={pick(EXTREMES)}" * (choice > 224)
            html.append(f"<{open_tags[-1]}{span} style='{';'.join(declaration() for _ in range(choice // 4 % 6))}'>")
    return "".join(html)


def sheet(data):
    with suppress(layoutlite.LayoutliteError):
        examine(layoutlite.render(f"<link rel=stylesheet href=a.css>{SAMPLE}", resources={"a.css": data}))


def values(data):
    text = data.decode("utf-8", "replace")
    page = layoutlite.render("<link rel=stylesheet href=a.css><p>a<b>b", resources={"a.css": f"p, p::after {{{text}}}"})
    examine(page, [name for name in property_names() if name[:5] in text])


def selectors(data):
    page = layoutlite.render(SAMPLE)
    try:
        page.select(data.decode("utf-8", "replace"))
    except ValueError as error:
        assert "selector" in str(error)


def layout(data):
    examine(layoutlite.render(generated_page(data)))


def segmentation(data):
    examine_blocks(layoutlite.render(generated_page(data)))


def views(data):
    page = layoutlite.render(generated_page(data), viewport=(300, 200))
    with suppress(layoutlite.LimitError):
        page.paint((0, 0, 300, 400))
        vips.reflow(page)
    vips.markdown(vips.all_content(page))


def svg(data):
    """As an image and, since that takes another way to resvg, inline."""
    drawing, side = generated_drawing(data), (16, 100, 400)[len(data) % 3]
    html = f"<style>img, body > svg {{ width: {side}px; height: {side}px }}</style>"
    html += "<img src=a.svg>" if len(data) % 2 else drawing
    layoutlite.render(html, resources={"a.svg": drawing}, viewport=(side, side)).paint((0, 0, side, side))


def archives(data):
    with tempfile.TemporaryDirectory() as folder, suppress(layoutlite.LayoutliteError):
        path = Path(folder, "input")
        path.write_bytes(data)
        for capture in layoutlite.open_archive(path, index_dir=Path(folder, "index")):
            with suppress(layoutlite.LayoutliteError):
                capture.read()


@cache
def seeds(target):
    if target is archives:
        return list(in_every_format().values())
    if target is svg:
        return [random.Random(seed).randbytes(100 + seed) for seed in range(60)]
    texts = {
        sheet: sheets(),
        values: [text for group in declarations() for text in group[:4]],
        selectors: [prelude for text in sheets() for prelude in re.findall(r"([^{}@;]+)\{", text)],
    }
    return [text.encode()[:1000] for text in texts.get(target, pages()[:40])]


TARGETS = {target.__name__: target for target in (sheet, values, selectors, layout, segmentation, views, svg, archives)}
