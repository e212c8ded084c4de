"""What most tests start from: a snippet in standards mode, with no margin on the body."""

from pathlib import Path

import layoutlite

CORPUS = Path(__file__).parents[1] / "corpus"


def render_body(html, **options):
    return layoutlite.render(f"<!doctype html><body style='margin: 0'>{html}", **options)


def rects(html, selector, **options):
    return [node.rect for node in render_body(html, **options).select(selector)]
