"""The role of a block: what most of it is for.

The published method lets one control decide, and wants a menu's links in one line. Here controls must be the greater
part of a block, and a weighted sum of cues tells navigation from information.
"""

import re
from collections.abc import Sequence
from math import fsum
from typing import Final

from vips.analysis.atoms import Atom
from vips.analysis.features import Role, RoleThresholds
from vips.analysis.weights import saturate
from vips.segmentation.method import weigh
from vips.segmentation.separators import Cues
from vips.segmentation.traits import ASIDE, FOOTER, FORM, HEADER, HEADING, MAIN, MENU, PARAGRAPH
from vips.segmentation.visual import VisualNode

BUTTONS: Final = frozenset({"button", "submit", "reset", "image"})
"""As a tag, an ARIA role or the type of an input."""
LABEL_CHARACTERS: Final = 20
SUMMARY: Final = 70
"""A link of this many characters is there to be read, as a teaser's summary is."""
NUMBER: Final = re.compile(r"\s*[0-9]+\s*")
SENTENCE_ENDS: Final = tuple(".!?…。！？؟")


def role_of(atoms: Sequence[Atom], weights: Cues) -> Role:
    if role := evident_role(atoms):
        return role
    is_navigation = not _is_text_with_a_link(atoms) and weigh(navigation_cues(atoms), weights) > 0
    return "navigation" if is_navigation else "information"


def evident_role(atoms: Sequence[Atom]) -> Role | None:
    """The role of a block for which there is nothing to weigh."""
    if any(_is_control(atom) for atom in atoms) and _is_mostly_form(atoms):
        return "interaction"
    if any(_leads_away(atom) for atom in atoms):
        return None
    return "navigation" if _is_scripted_menu(atoms) else "information"


def navigation_cues(atoms: Sequence[Atom]) -> Cues:
    linked = [atom for atom in atoms if _leads_away(atom)]
    links = {link for atom in linked if (link := atom.link or atom.control)}
    targets = {link.node.attributes.get("href") or link for link in links}
    labels = [atom.node for atom in linked if atom.node.is_text]
    texts = [atom.node for atom in atoms if atom.node.is_text]
    characters = sum([text.characters for text in texts]) or 1
    pictures = fsum([atom.node.area for atom in atoms if atom.node.is_replaced])
    around = _surroundings(atoms)
    return {
        "any block": 1.0,
        "targets": saturate(len(targets) - 1, 3),
        "links that repeat a target": 1 - len(targets) / len(links),
        "share of atoms in links": len(linked) / len(atoms),
        "share of text in short links": sum([n.characters for n in labels if n.characters < SUMMARY]) / characters,
        "share of text in long links": sum([n.characters for n in labels if n.characters >= SUMMARY]) / characters,
        "share of text in links around it": around.link_characters / (around.characters or 1),
        "links that are numbers": len([n for n in labels if NUMBER.fullmatch(n.node.text)]) / len(linked),
        "fonts of links": saturate(len({(label.font_size, label.font_weight) for label in labels}) - 1, 2),
        "sentences": saturate(len([n for n in texts if n.node.text.rstrip().endswith(SENTENCE_ENDS)]), 2),
        "area of pictures": saturate(pictures / len(targets), 20_000),
        "no text": float(not texts),
        "opens with a heading": _share(atoms[:1], HEADING),
        "links in headings": _share(linked, HEADING),
        "links in a menu or footer": _share(linked, MENU | FOOTER),
        "in paragraphs": _share(atoms, PARAGRAPH),
        "in the content": _share(atoms, MAIN),
        "in a sidebar": _share(atoms, ASIDE),
    }


def _surroundings(atoms: Sequence[Atom]) -> VisualNode:
    """The smallest element around its start that holds twice as much."""
    node = atoms[0].node
    while node.parent is not None and node.atoms < 2 * len(atoms):
        node = node.parent
    return node


def _is_text_with_a_link(atoms: Sequence[Atom]) -> bool:
    linked = [atom for atom in atoms if _leads_away(atom)]
    in_links, in_all = [sum([atom.node.characters for atom in some]) for some in (linked, atoms)]
    return len({atom.link or atom.control for atom in linked}) <= 2 and in_links < RoleThresholds.link_share * in_all


def _is_scripted_menu(atoms: Sequence[Atom]) -> bool:
    """Its entries are no links, since a script follows them."""
    return len(atoms) > 2 and all(atom.traits & MENU and atom.node.characters <= LABEL_CHARACTERS for atom in atoms)


def _share(atoms: Sequence[Atom], trait: int) -> float:
    return len([atom for atom in atoms if atom.traits & trait]) / len(atoms)


def _opens_menu(atom: Atom) -> bool:
    """Whether it is a button that stands for a link, as those do that unfold the parts of a menu."""
    control = atom.control
    if control is None or atom.traits & FORM or _is_field(control):
        return False
    unfolds = "aria-expanded" in control.node.attributes or "aria-haspopup" in control.node.attributes
    return bool(atom.traits & MENU or (unfolds and atom.traits & HEADER))


def _is_control(atom: Atom) -> bool:
    return atom.control is not None and not _leads_away(atom)


def _leads_away(atom: Atom) -> bool:
    return atom.link is not None or _opens_menu(atom)


def _is_mostly_form(atoms: Sequence[Atom]) -> bool:
    """A field counts twice and may have a label. Against the controls count each link, and other text by its length."""
    controls = {atom.control for atom in atoms if atom.control and _is_control(atom)}
    fields = [control for control in controls if _is_field(control)]
    links = {atom.link for atom in atoms if atom.link}
    plain = sum([atom.node.characters for atom in atoms if not atom.link and not atom.control])
    unlabelled = max(plain - LABEL_CHARACTERS * len(fields), 0)
    return len(controls) + len(fields) > len(links) + unlabelled / LABEL_CHARACTERS


def _is_field(control: VisualNode) -> bool:
    attributes = control.node.attributes
    kinds = (control.tag, attributes.get("role"), attributes.get("type", "").lower())
    return BUTTONS.isdisjoint(kinds)
