"""The block tree as rows, which `model.js` reads. It is whole, and the slider cuts it in the browser."""

from vips.block import Block
from vips.segmentation.separators import Reasons, Separator
from vips.views.inspector.nodes import Numbers
from vips.views.inspector.packing import Table, packed_rect, shortened
from vips.views.inspector.reasons import Ruling, is_merged, reasons_for_doc, ruling_that_kept, rulings_of_round


def block_data(root: Block, nodes: Numbers) -> dict[str, object]:
    """`root` was segmented at the highest PDoC."""
    rules, reasons = Table(), Table()

    def packed_ruling(ruling: Ruling) -> list[int]:
        return [nodes[ruling.node], rules.number((ruling.action, ruling.rule))]

    def packed_reasons(shares: Reasons) -> list[int]:
        return [reasons.number(share) for share in sorted(shares, key=lambda share: -abs(share[1]))]

    def packed_separator(separator: Separator) -> list[object]:
        is_horizontal = separator.direction == "horizontal"
        return [int(is_horizontal), packed_rect(separator.rect), separator.weight, packed_reasons(separator.reasons)]

    numbers = {block: number for number, block in enumerate(root.walk())}
    rows = [
        [
            None if block.parent is None else numbers[block.parent],
            block.doc,
            packed_rect(block.rect),
            block.role,
            block.region,
            int(block.is_overlay),
            int(is_merged(block)),
            [nodes[node] for node in block.nodes],
            "" if block.children else shortened(" ".join(block.text.split())),
            [packed_separator(separator) for separator in block.separators],
            (kept := ruling_that_kept(block)) and packed_ruling(kept),
            [packed_ruling(ruling) for ruling in rulings_of_round(block)],
            packed_reasons(reasons_for_doc(block)),
        ]
        for block in numbers
    ]
    return {"blocks": rows, "rules": rules.values(), "reasons": reasons.values()}
