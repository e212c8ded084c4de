"""Why blocks were cut as they were. The rest of the inspector knows nothing of the inside of segmentation."""

from dataclasses import asdict
from typing import NamedTuple

from layoutlite import Node
from vips.block import Block
from vips.segmentation.extraction import Decision
from vips.segmentation.separators import Reasons
from vips.segmentation.settings import HIGHEST_DOC


class Ruling(NamedTuple):
    node: Node
    action: str
    """`keep`, `divide` or `drop`."""
    rule: str
    """In words."""


def unpruned(root: Block) -> Block:
    """The same tree at the highest PDoC. That of any other is the top of it."""
    return Block.root_of(root.segment, HIGHEST_DOC)


def method_of(root: Block) -> dict[str, object]:
    method = root.segment.method
    return {"rules": method.name, "settings": asdict(method.settings)}


def is_merged(block: Block) -> bool:
    """Whether it was made of several blocks of a pool, so that its children come from its parent's round."""
    return len(block.segment.kept) > 1


def rulings_of_round(block: Block) -> list[Ruling]:
    """What step 1 made of each node, if the block is the sub-page of a round."""
    return [_ruling(decision) for decision in block.segment.decisions] if block.separators else []


def ruling_that_kept(block: Block) -> Ruling | None:
    """None for the page, an overlay and a merged block, which were in no pool."""
    ruling = _ruling(block.segment.kept[0])
    is_whole_page = block.parent is None or ruling.node is block.segment.method.page.root.node
    return None if is_merged(block) or is_whole_page or block.segment.members[0].is_overlay else ruling


def reasons_for_doc(block: Block) -> Reasons:
    segment = block.segment
    return segment.method.reasons_for_coherence(segment.kept, segment.heaviest)


def _ruling(decision: Decision) -> Ruling:
    return Ruling(decision.node.node, decision.verdict.action, decision.rule.description)
