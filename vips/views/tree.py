"""The block tree as text for people, and as JSON for programs."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Final

from layoutlite import Page
from vips.block import Block

FORMAT_VERSION: Final = 1
EXCERPT_LENGTH: Final = 60


def outline(root: Block) -> str:
    """A line for each block: its id, DoC, size and place, and a leaf's region, role and first words."""
    return "\n".join(_lines(root, "", ""))


def as_document(page: Page, root: Block) -> dict[str, object]:
    return {
        "format": "vips-blocks",
        "version": FORMAT_VERSION,
        **page.summary(),
        "pdoc": root.pdoc,
        "rules": root.segment.method.name,
        "settings": asdict(root.segment.method.settings),
        "root": as_dict(root),
    }


def as_dict(block: Block) -> dict[str, object]:
    return {
        "id": block.id,
        "doc": block.doc,
        "rect": block.rect.as_dict(),
        "role": block.role,
        "region": block.region,
        "is_overlay": block.is_overlay,
        "features": block.features.as_dict(),
        "text": block.text,
        "xpaths": [node.xpath for node in block.nodes],
        "separators": [
            {"direction": separator.direction, "rect": separator.rect.as_dict(), "weight": separator.weight}
            for separator in block.separators
        ],
        "children": [as_dict(child) for child in block.children],
    }


def _lines(block: Block, branch: str, indent: str) -> Iterator[str]:
    x, y, width, height = [round(number) for number in block.rect]
    line = f"{branch}{block.id}  DoC {block.doc}  {width}x{height} at {x},{y}"
    children = block.children
    yield (
        line
        if children
        else f"{line}  {'overlay' if block.is_overlay else block.region} {block.role}  {excerpt(block)}"
    )
    for child in children:
        is_last = child is children[-1]
        yield from _lines(child, indent + ("└─ " if is_last else "├─ "), indent + ("   " if is_last else "│  "))


def excerpt(block: Block) -> str:
    text = " ".join(block.text.split())
    if not text:
        tags = dict.fromkeys(inner.tag for node in block.nodes for inner in node.walk() if inner.is_replaced)
        return f"[{', '.join(tags) or 'empty'}]"
    return text if len(text) <= EXCERPT_LENGTH else text[: EXCERPT_LENGTH - 1] + "…"
