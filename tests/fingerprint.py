"""A digest of every box, style and block of each page of the corpus, to compare builds, Pythons and machines by.

python -m tests.fingerprint [--reverse]
"""

import hashlib
import sys

import layoutlite
import vips
from tests.reference.recording import PROPERTIES
from tests.support import CORPUS


def fingerprint(path):
    page = layoutlite.render_file(path)
    nodes = [(node.xpath, node.rects, node.visible, [node.style[name] for name in PROPERTIES]) for node in page.nodes()]
    blocks = [(block.id, block.doc, block.rect, block.text) for block in vips.segment(page, pdoc=10).walk()]
    return hashlib.sha256(ascii((nodes, blocks, [entry.kind for entry in page.diagnostics])).encode()).hexdigest()


if __name__ == "__main__":
    pages = sorted(CORPUS.glob("*/*.html"), reverse="--reverse" in sys.argv)
    print(*sorted(f"{path.parent.name}/{path.stem} {fingerprint(path)}" for path in pages), sep="\n")
