"""The expected blocks of the corpus's whole pages. `python -m tests.vips.segmentation.goldens` renews them."""

import layoutlite
import vips
from tests.support import CORPUS
from vips.views.tree import excerpt

PAGES = sorted(CORPUS.glob("pages/*.html"))


def golden_of(path):
    return path.with_suffix(".blocks.txt")


def dump(path):
    page, lines = layoutlite.render_file(path), []
    for rules in ("default", "published"):
        lines.append(f"# {rules}")
        for block in vips.segment(page, rules=rules).walk():
            place = " ".join(str(round(number)) for number in block.rect)
            text = "" if block.children else excerpt(block)
            lines.append(f"{block.id}  DoC {block.doc}  {place}{'  overlay' * block.is_overlay}  {text}".rstrip())
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for path in PAGES:
        golden_of(path).write_text(dump(path), encoding="utf-8")
