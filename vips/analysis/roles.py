"""The role of a block: what most of it is for.

The published method lets one control decide, and wants a menu's links in one line. Here controls must be the greater
part of a block, and a weighted sum of cues tells navigation from information.
"""

from collections.abc import Mapping, Sequence
from math import fsum
from typing import Final

from vips.analysis.atoms import Atom
from vips.analysis.features import Role
from vips.analysis.weights import Cues, saturate, weigh
from vips.segmentation.traits import FOOTER, FORM, HEADING, LIST, MENU, PARAGRAPH

FIELD_TAGS: Final = frozenset({"input", "select", "textarea"})
FIELD_ATOMS: Final = 2.0
"""A field counts as much as this many links or labels."""
ATOM_CHARACTERS: Final = 40
"""A long text counts as an atom more for each this many characters."""
PROSE_CHARACTERS: Final = 60


def role_of(atoms: Sequence[Atom], weights: Mapping[str, float]) -> Role:
    return evident_role(atoms) or ("navigation" if weigh(navigation_cues(atoms), weights) > 0 else "information")


def evident_role(atoms: Sequence[Atom]) -> Role | None:
    """The role of a block for which there is nothing to weigh."""
    if any(_is_control(atom) for atom in atoms) and _is_mostly_form(atoms):
        return "interaction"
    return None if any(_leads_away(atom) for atom in atoms) else "information"


def navigation_cues(atoms: Sequence[Atom]) -> Cues:
    count = len(atoms)
    linked = [atom for atom in atoms if _leads_away(atom)]
    plain = [atom.node.characters for atom in atoms if atom.node.is_text and not _leads_away(atom)]
    links = {atom.link or atom.control for atom in linked}
    targets = {link.node.attributes.get("href") or link for link in links if link}
    link_characters = sum([atom.node.characters for atom in linked])
    characters = link_characters + sum(plain)
    pictures = [atom.node.rect.area for atom in atoms if atom.node.is_replaced]
    worded = [atom for atom in linked if atom.node.is_text]
    fonts = {(atom.node.font_size, atom.node.font_weight) for atom in worded}
    return {
        "any block": 1.0,
        "share of characters in links": link_characters / characters if characters else 1.0,
        "share of atoms in links": len(linked) / count,
        "targets": saturate(len(targets) - 1, 3),
        "one target": len(targets) == 1,
        "links that repeat a target": 1 - len(targets) / len(links),
        "length of links": saturate(link_characters / len(links), 30),
        "plain text for each link": saturate(sum(plain) / len(targets), 60),
        "longest plain text": saturate(max(plain, default=0), 150),
        "area of pictures": saturate(fsum(pictures) / len(targets), 20_000),
        "no text": not characters,
        "fonts of links": saturate(len(fonts) - 1, 2),
        "links in a menu": _share(linked, MENU),
        "links in a footer": _share(linked, FOOTER),
        "links in list items": _share(linked, LIST),
        "links in paragraphs": _share(linked, PARAGRAPH),
        "links in headings": _share(linked, HEADING),
    }


def _share(atoms: Sequence[Atom], mark: int) -> float:
    return len([atom for atom in atoms if atom.traits & mark]) / len(atoms)


def _opens_menu(atom: Atom) -> bool:
    """Whether it is a button that stands for a link, as those do that unfold the parts of a menu."""
    control = atom.control
    return control is not None and control.tag not in FIELD_TAGS and atom.traits & (MENU | FORM) == MENU


def _is_control(atom: Atom) -> bool:
    return atom.control is not None and not _opens_menu(atom)


def _leads_away(atom: Atom) -> bool:
    return atom.link is not None or _opens_menu(atom)


def _is_mostly_form(atoms: Sequence[Atom]) -> bool:
    """Plain text beside a field is its label, unless it is long."""
    controls = {atom.control for atom in atoms if atom.control and _is_control(atom)}
    fields = len([control for control in controls if control.tag in FIELD_TAGS])
    form = len(controls) + fields * (FIELD_ATOMS - 1)
    rest = len({atom.link for atom in atoms if atom.link and not atom.traits & FORM})
    for atom in atoms:
        if not atom.control:
            rest += atom.node.characters // ATOM_CHARACTERS
    return form > rest
