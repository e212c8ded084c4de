"""What the default method measures of a separator and of a block. `weights.json` says what each measure is worth."""

import math
from typing import Final

from vips.segmentation import traits as t
from vips.segmentation.cleaning import VisualPage
from vips.segmentation.separators import Cues, Gap
from vips.segmentation.visual import Tally, VisualNode, total

KINDS: Final = t.LANDMARKS | t.ITEM | t.LIST | t.TABLE | t.FORM | t.HEADING | t.PARAGRAPH | t.IMAGE | t.CONTROL
CONTENTS: Final = t.HEADING | t.IMAGE | t.CONTROL | t.LINK
NAMES: Final = (
    (t.HEADER, "header"),
    (t.FOOTER, "footer"),
    (t.MENU, "menu"),
    (t.MAIN, "main"),
    (t.ASIDE, "aside"),
    (t.SECTION, "section"),
    (t.ITEM, "item"),
    (t.LAYOUT, "wrapper"),
    (t.LIST, "list"),
    (t.TABLE, "table"),
    (t.ROW, "row"),
    (t.CELL, "cell"),
    (t.FORM, "form"),
    (t.HEADING, "heading"),
    (t.PARAGRAPH, "paragraph"),
    (t.IMAGE, "image"),
    (t.LOGO, "logo"),
    (t.FILLED, "background"),
    (t.FRAMED, "frame"),
)
IS: Final = [(trait, f"is {name}") for trait, name in NAMES]
HOLDS: Final = [(trait, f"holds {name}") for trait, name in NAMES]
PARTS: Final = [(trait, f"parts are {name}") for trait, name in NAMES]
BESIDE: Final = [(trait, f"beside {name}") for trait, name in NAMES]


def doublings(value: float) -> float:
    """About log2(1 + value), by arithmetic that is exact on every machine."""
    fraction, exponent = math.frexp(1.0 + value)
    return exponent + 2.0 * fraction - 2.0


def are_alike(one: VisualNode, other: VisualNode) -> bool:
    return (
        one.traits & KINDS == other.traits & KINDS
        and one.held & CONTENTS == other.held & CONTENTS
        and one.first_font_size == other.first_font_size
        and one.is_lines == other.is_lines
    )


def is_heading(node: VisualNode, next_to: VisualNode) -> bool:
    if node.traits & t.HEADING:
        return True
    stands_out = node.font_size > next_to.font_size or node.font_weight > next_to.font_weight
    return node.is_lines and node.characters < 80 and node.atoms < 3 and stands_out


def of_gap(gap: Gap, page: VisualPage) -> Cues:
    before, after = gap.before, gap.after
    either, both = before.traits | after.traits, before.traits & after.traits
    cues = {
        "base": 1.0,
        "width": doublings(min(gap.size, 100.0) / 4),
        "vertical": float(not gap.is_horizontal),
        "colour": float(before.background != after.background),
        "alike": float(are_alike(before, after)),
        "in running text": float(before.is_virtual_text and after.is_virtual_text),
        "between texts": float(before.is_lines and after.is_lines),
        "between paragraphs": float(bool(both & t.PARAGRAPH)),
        "between items": float(bool(both & t.ITEM)),
        "beside text": float(before.is_lines or after.is_lines),
        "font": float(not before.has_font_of(after)),
        "links": abs(_link_share(before) - _link_share(after)),
        "smaller side": doublings(min(before.area, after.area, 1e6) / 5000),
        "larger side": doublings(min(max(before.area, after.area), 1e6) / 5000),
        "fewer atoms": doublings(min(before.atoms, after.atoms, 60)),
        "after header": float(bool(before.traits & t.HEADER) and before.top < 300),
        "before footer": float(bool(after.traits & t.FOOTER)),
        "reach": doublings(30.0 * (before.parent or before).atoms / page.content.atoms) if page.content.atoms else 0.0,
    }
    if gap.is_horizontal:
        cues["rule"] = float(page.has_rule_between(before, after))
        cues["border"] = float(bool(before.traits & t.BORDER_BOTTOM or after.traits & t.BORDER_TOP))
        cues["after heading"] = float(is_heading(before, after))
        cues["before heading"] = float(after.opens_with_heading or is_heading(after, before))
    else:
        cues["border"] = float(bool(before.traits & t.BORDER_RIGHT or after.traits & t.BORDER_LEFT))
        cues["columns"] = doublings(min(before.height, after.height, 800.0) / 100)
    _add_traits(cues, either, BESIDE)
    return cues


def of_block(members: list[VisualNode], heaviest: float, page: VisualPage) -> Cues:
    block, whole = total(members), page.content
    parts = members if len(members) > 1 else members[0].core.children or members
    share = block.atoms / max(whole.atoms, 1)
    cues = {
        "base": 1.0,
        "atoms": doublings(min(block.atoms, 200)),
        "characters": doublings(min(block.characters, 5000) / 20),
        "share of atoms": share,
        "log share of atoms": doublings(30 * share),
        "most atoms": max(share - 0.7, 0.0) * 5,
        "share of characters": block.characters / max(whole.characters, 1),
        "share of area": min(block.area / max(whole.area, 1.0), 1.0),
        "area": doublings(min(block.area, 2e6) / 10000),
        "width": min(block.width, 1000.0) / 500,
        "height": doublings(min(block.height, 2000.0) / 50),
        "share of width": min(block.width / max(whole.width, 1.0), 1.0),
        "share of height": min(block.height / max(whole.height, 1.0), 1.0),
        "at top": float(block.top < whole.top + 60),
        "at bottom": float(block.bottom > whole.bottom - 60),
        "link share": _link_share(block),
        "image share": min(block.image_area / max(block.area, 1.0), 1.0),
        "headings": doublings(min(block.headings, 15)),
        "lists": doublings(min(block.lists, 15)),
        "several lists": float(block.lists > 1),
        "opens with heading": float(members[0].opens_with_heading),
    }
    cues["whole height"] = cues["at top"] * cues["at bottom"]
    if len(members) > 1:
        cues["merged"], cues["heaviest separator"] = 1.0, heaviest / 4
    else:
        _add_traits(cues, members[0].traits, IS)
    _add_traits(cues, block.held, HOLDS)
    _add_parts(cues, parts, block)
    return cues


def _add_parts(cues: Cues, parts: list[VisualNode], block: Tally) -> None:
    atoms = sorted([part.atoms for part in parts])
    count, alike, abreast, lines, titled, lists, large = len(parts), 0, 0, 0, 0, 0, 0
    any_part = 0
    previous: VisualNode | None = None
    for part in parts:
        any_part |= part.traits
        lines += part.atoms if part.is_lines else 0
        titled += part.opens_with_heading and not part.is_lines
        lists += part.lists > 0
        large += part.atoms > 3
        if previous is not None:
            alike += are_alike(previous, part)
            abreast += part.top < previous.bottom - 20 and min(part.height, previous.height) > 60
        previous = part
    cues["parts"] = doublings(min(count, 30))
    cues["largest part"] = atoms[-1] / max(block.atoms, 1)
    cues["largest part atoms"] = doublings(min(atoms[-1], 100))
    cues["second part atoms"] = doublings(min(atoms[-2], 50)) if count > 1 else 0.0
    cues["parts alike"] = alike / max(count - 1, 1)
    cues["parts abreast"] = float(abreast > 0)
    cues["parts of text"] = lines / max(block.atoms, 1)
    cues["titled parts"] = doublings(min(titled, 4))
    cues["parts with lists"] = float(lists > 1)
    cues["large parts"] = doublings(min(large, 6))
    cues["heading over rest"] = float(count > 1 and is_heading(parts[0], parts[1]))
    _add_traits(cues, any_part, PARTS)


def _add_traits(cues: Cues, traits: int, names: list[tuple[int, str]]) -> None:
    for trait, name in names:
        if traits & trait:
            cues[name] = 1.0


def _link_share(tally: Tally) -> float:
    return tally.link_characters / max(tally.characters, 1)
