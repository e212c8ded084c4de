"""A page's content as one list of atoms, of which every visible node holds a run."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from vips.analysis.marks import FORM, marks_of
from vips.segmentation.visual import VisualNode

CONTROL_TAGS: Final = frozenset({"input", "select", "textarea", "button"})
CONTROL_ROLES: Final = frozenset({"button", "checkbox", "radio", "switch", "slider", "textbox", "searchbox"})
LARGEST_FORM: Final = 0.5
"""A form that holds more than this share of a page's text only wraps it, as some frameworks have it."""


class Atom(NamedTuple):
    """A visible text or replaced element."""

    node: VisualNode
    link: VisualNode | None
    control: VisualNode | None
    """With `link`, the one that it is or is in."""
    marks: int
    """Those of all its ancestors."""


class Content:
    def __init__(self, root: VisualNode) -> None:
        self.root = root
        self.atoms: list[Atom] = []
        self.marks: dict[VisualNode, int] = {}
        """The elements with their own marks, each after its descendants."""
        self.spans: dict[VisualNode, slice] = {}
        """Each node's part of `atoms`."""
        self._gather(root, None, None, 0)

    def atoms_of(self, members: Sequence[VisualNode]) -> list[Atom]:
        for member in members:
            if member not in self.spans:  # an overlay, which is no part of the page's tree
                self._gather(member, None, None, 0)
        return [atom for member in members for atom in self.atoms[self.spans[member]]]

    def _gather(self, node: VisualNode, link: VisualNode | None, control: VisualNode | None, around: int) -> None:
        start = len(self.atoms)
        if node.is_text:
            self.atoms.append(Atom(node, link, control, around))
        else:
            attributes = node.node.attributes
            if node.tag == "a" and "href" in attributes:
                link = node
            elif node.tag in CONTROL_TAGS or attributes.get("role") in CONTROL_ROLES:
                control = node
            marks = marks_of(node, around)
            if node.characters > LARGEST_FORM * self.root.characters:
                marks &= ~FORM
            if node.is_replaced:
                self.atoms.append(Atom(node, link, control, around | marks))
            for child in node.children:
                self._gather(child, link, control, around | marks)
            self.marks[node] = marks
        self.spans[node] = slice(start, len(self.atoms))
