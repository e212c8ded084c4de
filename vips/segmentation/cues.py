"""What the default method measures of a separator and of a block. `weights.json` says what each measure is worth."""

import math
from typing import Final

from vips.segmentation import traits as t
from vips.segmentation.cleaning import VisualPage
from vips.segmentation.patterns import are_alike, is_card, is_heading, is_prose, parts_of
from vips.segmentation.separators import Cues, Gap
from vips.segmentation.visual import Tally, VisualNode, total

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
PARTS: Final = [(trait, f"a part is {name}") for trait, name in NAMES]
INSIDE: Final = [(trait, f"inside {name}") for trait, name in NAMES]
BESIDE: Final = [(trait, f"beside {name}") for trait, name in NAMES]


def doublings(value: float) -> float:
    """About log2(1 + value), by arithmetic that is exact on every machine."""
    fraction, exponent = math.frexp(1.0 + value)
    return exponent + 2.0 * fraction - 2.0


def of_gap(gap: Gap, page: VisualPage) -> Cues:
    before, after = gap.before, gap.after
    cues: Cues = {
        "base": 1.0,
        "width": doublings(min(gap.size, 100.0) / 4),
        "other background": float(before.background != after.background),
        "other font": float(not before.has_font_of(after)),
        "other share of links": abs(before.link_share - after.link_share),
        "alike": float(are_alike(before, after)),
        "between cards": float(are_alike(before, after) and is_card(before) and is_card(after)),
        "in running text": float(before.is_virtual_text and after.is_virtual_text),
        "between texts": float(before.is_lines and after.is_lines),
        "beside text": float(before.is_lines or after.is_lines),
        "area of smaller side": doublings(min(before.area, after.area, 1e6) / 5000),
        "area of larger side": doublings(min(max(before.area, after.area), 1e6) / 5000),
        "atoms of smaller side": doublings(min(before.atoms, after.atoms, 60)),
        "size of sub-page": doublings(30 * _share((before.parent or before).atoms, page.content.atoms)),
        "after header": float(bool(before.traits & t.HEADER) and before.top < 300),
        "before footer": float(bool(after.traits & t.FOOTER)),
    }
    if gap.is_horizontal:
        cues["rule"] = float(page.has_rule_between(before, after))
        cues["border"] = float(bool(before.traits & t.BORDER_BOTTOM or after.traits & t.BORDER_TOP))
        cues["after heading"] = float(is_heading(before, after))
        cues["before heading"] = float(after.opens_with_heading or is_heading(after, before))
        cues["in prose"] = float(is_prose(before) and is_prose(after))
    else:
        cues["vertical"] = 1.0
        cues["not abreast"] = float(before.bottom <= after.top or after.bottom <= before.top)
        cues["border"] = float(bool(before.traits & t.BORDER_RIGHT or after.traits & t.BORDER_LEFT))
        cues["height of columns"] = doublings(min(before.height, after.height, 800.0) / 100)
    _add_traits(cues, before.traits | after.traits, BESIDE)
    return cues


def of_block(members: list[VisualNode], heaviest: float, page: VisualPage) -> Cues:
    block, parts = total(members), parts_of(members)
    own = members[0].traits if len(members) == 1 else 0
    cues: Cues = {"base": 1.0, "opens with heading": float(members[0].opens_with_heading)}
    if len(members) > 1:
        cues["merged"], cues["heaviest separator"] = 1.0, heaviest / 4
    _add_size(cues, block, page.content)
    _add_place(cues, block, own, page.content)
    _add_content(cues, block)
    _add_sizes_of_parts(cues, parts, block)
    _add_kinds_of_parts(cues, parts, block)
    _add_traits(cues, own, IS)
    _add_traits(cues, block.held, HOLDS)
    _add_traits(cues, _traits_around(members[0], page.content), INSIDE)
    return cues


def _add_size(cues: Cues, block: Tally, page: Tally) -> None:
    share = _share(block.atoms, page.atoms)
    cues["atoms"] = doublings(min(block.atoms, 200))
    cues["characters"] = doublings(min(block.characters, 5000) / 20)
    cues["area"] = doublings(min(block.area, 2e6) / 10000)
    cues["width"] = min(block.width, 1000.0) / 500
    cues["height"] = doublings(min(block.height, 2000.0) / 50)
    cues["one line high"] = float(block.height < 50)
    cues["narrow"] = float(block.width < 350)
    cues["share of atoms"] = share
    cues["doublings of that share"] = doublings(30 * share)
    cues["nearly all atoms"] = max(share - 0.7, 0.0) * 5
    cues["atoms outside"] = doublings(min(max(page.atoms - block.atoms, 0), 60)) / 2
    cues["share of characters"] = _share(block.characters, page.characters)
    cues["share of area"] = _share(block.area, page.area)
    cues["share of width"] = _share(block.width, page.width)
    cues["share of height"] = _share(block.height, page.height)


def _add_place(cues: Cues, block: Tally, own: int, page: Tally) -> None:
    above, below = max(block.top - page.top, 0.0), max(page.bottom - block.bottom, 0.0)
    inner = block.held & ~own
    cues["room above"] = doublings(min(above, 400.0) / 25) / 2
    cues["room below"] = doublings(min(below, 400.0) / 25) / 2
    cues["at top"] = float(above < 60)
    cues["at bottom"] = float(below < 60)
    cues["from top to bottom"] = float(above < 60 and below < 60)
    cues["holds header at top"] = float(bool(inner & t.HEADER) and above < 150)
    cues["holds footer at bottom"] = float(bool(inner & t.FOOTER) and below < 150)
    cues["holds main and more"] = float(bool(block.held & t.MAIN and block.held & (t.HEADER | t.FOOTER | t.MENU)))
    cues["size as main"] = _share(block.atoms, page.atoms) if own & t.MAIN else 0.0


def _add_content(cues: Cues, block: Tally) -> None:
    links = block.link_share
    cues["share of links"] = links
    cues["links mixed with text"] = 4 * links * (1 - links)
    cues["only links"] = float(links > 0.9 and not block.headings and block.lists < 2)
    cues["share of images"] = _share(block.image_area, block.area)
    cues["headings"] = doublings(min(block.headings, 15))
    cues["lists"] = doublings(min(block.lists, 15))
    cues["several lists"] = float(block.lists > 1)
    cues["holds control"] = float(bool(block.held & t.CONTROL))


def _add_sizes_of_parts(cues: Cues, parts: list[VisualNode], block: Tally) -> None:
    atoms = sorted([part.atoms for part in parts])
    cues["parts"] = doublings(min(len(parts), 30))
    cues["share of largest part"] = _share(atoms[-1], block.atoms)
    cues["atoms of largest part"] = doublings(min(atoms[-1], 100))
    cues["atoms of second part"] = doublings(min(atoms[-2], 50)) if len(parts) > 1 else 0.0
    cues["atoms of smallest part"] = doublings(min(atoms[0], 20))
    cues["atoms to a part"] = doublings(min(block.atoms / len(parts), 40.0))
    cues["parts with many atoms"] = doublings(min(len([count for count in atoms if count > 3]), 6))
    cues["parts with much area"] = doublings(min(len([part for part in parts if part.area > 30000]), 8))


def _add_kinds_of_parts(cues: Cues, parts: list[VisualNode], block: Tally) -> None:
    traits = alike = abreast = lines = prose = painted = listed = titled = titles = with_lists = 0
    previous: VisualNode | None = None
    for part in parts:
        traits |= part.traits
        lines += part.atoms if part.is_lines else 0
        prose += part.characters if is_prose(part) else 0
        painted += part.atoms if part.traits & t.PAINTED and part.atoms > 2 else 0
        listed += part.atoms if part.traits & (t.LIST | t.MENU) else 0
        with_lists += part.lists > 0
        if part.opens_with_heading and not part.is_lines:
            titled, titles = titled + part.atoms, titles + 1
        if previous is not None:
            alike += are_alike(previous, part)
            abreast += part.top < previous.bottom - 20 and min(part.height, previous.height) > 60
        previous = part
    links = [part.link_share for part in parts if part.atoms > 1]
    cues["parts alike"] = _share(alike, len(parts) - 1)
    cues["parts abreast"] = float(abreast > 0)
    cues["parts differ in links"] = max(links) - min(links) if links else 0.0
    cues["parts differ in background"] = float(any(part.background != parts[0].background for part in parts))
    cues["parts with headings"] = doublings(min(titles, 4))
    cues["parts with lists"] = float(with_lists > 1)
    cues["share in text parts"] = _share(lines, block.atoms)
    cues["share in prose"] = _share(prose, block.characters)
    cues["share in painted parts"] = _share(painted, block.atoms)
    cues["share in lists"] = _share(listed, block.atoms)
    cues["share under headings"] = _share(titled, block.atoms)
    cues["heading over rest"] = float(len(parts) > 1 and is_heading(parts[0], parts[1]))
    _add_traits(cues, traits, PARTS)


def _traits_around(node: VisualNode, page: Tally) -> int:
    """Those of its ancestors, but for the ones around nearly all of the page."""
    outer = node.parent
    if outer is None or outer.atoms >= 0.9 * page.atoms:
        return 0
    if node.around is None:
        node.around = outer.traits | _traits_around(outer, page)
    return node.around


def _add_traits(cues: Cues, traits: int, names: list[tuple[int, str]]) -> None:
    if traits:
        for trait, name in names:
            if traits & trait:
                cues[name] = 1.0


def _share(part: float, whole: float) -> float:
    return min(part / whole, 1.0) if whole > 0 else 0.0
