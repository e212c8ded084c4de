"""A page's content as one list of atoms, of which every visible node holds a run."""

from collections.abc import Sequence
from typing import Final

from vips.segmentation.traits import ASIDE, FOOTER, FORM, HEADER, LIST, MENU
from vips.segmentation.visual import VisualNode

CONTROL_TAGS: Final = frozenset({"input", "select", "textarea", "button"})
CONTROL_ROLES: Final = frozenset({"button", "checkbox", "radio", "switch", "slider", "textbox", "searchbox"})
LONGEST_CONTROL: Final = 40
"""An element with more characters is a card that can be pressed, whatever its role."""
OF_A_PART: Final = ASIDE | FOOTER | FORM | HEADER | LIST | MENU
"""On an element around most of a page these say nothing: a `form` that a framework adds, or a class `has-menu`."""
FEWEST_WRAPPED_ATOMS: Final = 40
WRAPPED_HEIGHT: Final = 0.7


class Atom:
    """A visible text or replaced element."""

    __slots__ = ("node", "link", "control", "traits")

    def __init__(self, node: VisualNode, link: VisualNode | None, control: VisualNode | None, traits: int) -> None:
        self.node = node
        self.link = link
        self.control = control
        """With `link`, the one that it is or is in."""
        self.traits = traits
        """Its own and those of its ancestors."""


class Content:
    def __init__(self, root: VisualNode) -> None:
        self.root = root
        self.atoms: list[Atom] = []
        """In document order."""
        self.spans: dict[VisualNode, tuple[int, int]] = {}
        """Each node's part of `atoms`. A node comes after its descendants."""
        self._most_atoms = max(root.atoms // 2, FEWEST_WRAPPED_ATOMS)
        self._gather(root, None, None, 0)

    def atoms_of(self, members: Sequence[VisualNode]) -> list[Atom]:
        """A member that is no part of the tree, as an overlay is not, stands for itself."""
        atoms: list[Atom] = []
        for member in members:
            span = self.spans.get(member)
            atoms += Content(member).atoms if span is None else self.atoms[span[0] : span[1]]
        return atoms

    def traits_of(self, node: VisualNode) -> int:
        wraps = node.atoms > self._most_atoms and node.height > WRAPPED_HEIGHT * self.root.height
        return node.traits & ~OF_A_PART if wraps else node.traits

    def _gather(self, node: VisualNode, link: VisualNode | None, control: VisualNode | None, traits: int) -> None:
        start = len(self.atoms)
        if not node.is_text:
            traits |= self.traits_of(node)
            if node.tag == "a" and "href" in node.node.attributes:
                link = node
            elif node.tag in CONTROL_TAGS or _acts_as_control(node):
                control = node
        if node.is_text or node.is_replaced:
            self.atoms.append(Atom(node, link, control, traits))
        for child in node.children:
            self._gather(child, link, control, traits)
        self.spans[node] = start, len(self.atoms)


def _acts_as_control(element: VisualNode) -> bool:
    return element.characters <= LONGEST_CONTROL and element.node.attributes.get("role") in CONTROL_ROLES
