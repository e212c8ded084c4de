"""The state of HTML tree construction, §13.2.4: the open elements, the formatting elements, and where nodes go.

It stands in for html5lib's tree builder, whose insertion modes call the names that are in camel case.
"""

from typing import Any, Final

from layoutlite.dom.tree import DomNode, Element, Namespace, Text
from layoutlite.limits import Limits

Token = dict[str, Any]

MAX_OPEN_ELEMENTS: Final = 1024
"""Twice the depth at which the tree is flattened anyway."""
MAX_FORMATTING_ELEMENTS: Final = 32
"""All of them are opened again in each new paragraph, so that their number multiplies the size of the tree."""


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_DEFAULT_SCOPE: Final = names(
    "applet caption html table td th marquee object select math:mi math:mo math:mn math:ms math:mtext "
    "math:annotation-xml svg:foreignObject svg:desc svg:title"
)
_SCOPES: Final[dict[str | None, frozenset[str]]] = {
    None: _DEFAULT_SCOPE,
    "button": _DEFAULT_SCOPE | {"button"},
    "list": _DEFAULT_SCOPE | {"ol", "ul"},
    "table": names("html table"),
}
SPECIAL: Final = _DEFAULT_SCOPE | names(
    "address article aside blockquote body button center colgroup dd details dir div dl dt fieldset figcaption figure "
    "footer form frameset h1 h2 h3 h4 h5 h6 head header hgroup li listing main menu nav noscript ol p plaintext pre "
    "search section summary tbody tfoot thead tr ul"
)
"""Those of the special elements that can be open while a tag is processed."""
TABLE_STRUCTURE: Final = names("table tbody tfoot thead tr")
_IMPLIED_END: Final = names("dd dt li optgroup option p rb rp rt rtc")
_NEEDED_BY_MODES: Final = TABLE_STRUCTURE | names("html frameset caption colgroup td th applet marquee object")


class OpenElement:
    """An entry of the stack of open elements."""

    __slots__ = ("element", "name", "attributes", "foreign")

    def __init__(self, element: Element) -> None:
        self.element = element
        self.attributes = element.attributes
        self.foreign = element.namespace != "html"
        self.name = f"{element.namespace}:{element.tag}" if self.foreign else element.tag
        """html5lib compares bare names, and so must not take SVG's `title` for HTML's."""


class Construction:
    def __init__(self, limits: Limits) -> None:
        self.root = Element("html", "html", {})
        self.openElements: list[OpenElement] = []
        self.activeFormattingElements: list[OpenElement | None] = []
        """None is a marker."""
        self.headPointer: OpenElement | None = None
        self.formPointer: OpenElement | None = None
        self.insertFromTable = False
        """Whether foster parenting is enabled."""
        self._limits = limits
        self._node_count = 0
        self._may_be_in_paragraph = False
        """Every block closes an open `p`. This saves it the search, which is as long as the page is deep."""
        self._before_comment: set[DomNode] = set()
        self._continued_text: dict[Text, list[str]] = {}

    def finish(self) -> Element:
        for text, pieces in self._continued_text.items():
            text.data += "".join(pieces)
        return self.root

    # Inserting nodes, §13.2.6.1

    def insertRoot(self, token: Token) -> None:
        self.openElements.append(OpenElement(self.root))

    def insertDoctype(self, token: Token) -> None:
        """Only the mode that it sets is kept."""

    def insertElement(self, token: Token) -> OpenElement:
        return self.push(token["name"], token["data"])

    def push(self, tag: str, attributes: dict[str, str], namespace: Namespace = "html") -> OpenElement:
        entry = OpenElement(self.insert_leaf(tag, attributes, namespace))
        stack = self.openElements
        if len(stack) >= MAX_OPEN_ELEMENTS and stack[-1].name not in _NEEDED_BY_MODES:
            self.forget_formatting(stack.pop())
        stack.append(entry)
        return entry

    def insert_leaf(self, tag: str, attributes: dict[str, str], namespace: Namespace = "html") -> Element:
        element = self._create(tag, attributes, namespace)
        target = self.openElements[-1]
        if self.insertFromTable and target.name in TABLE_STRUCTURE:
            self._foster(element)
        else:
            element.parent = target.element
            target.element.children.append(element)
        return element

    def insertText(self, data: str) -> None:
        target = self.openElements[-1]
        if self.insertFromTable and target.name in TABLE_STRUCTURE:
            parent, place = self._foster_place()
        else:
            parent, place = target.element, len(target.element.children)
        previous = parent.children[place - 1] if place else None
        if isinstance(previous, Text) and previous not in self._before_comment:
            self._continued_text.setdefault(previous, []).append(data)
        else:
            self._count_node()
            parent.children.insert(place, Text(data))

    def insert_comment(self) -> None:
        siblings = self.openElements[-1].element.children
        if siblings:
            self._before_comment.add(siblings[-1])

    def _create(self, tag: str, attributes: dict[str, str], namespace: Namespace) -> Element:
        self._count_node()
        self._may_be_in_paragraph = self._may_be_in_paragraph or tag == "p"
        return Element(tag, namespace, attributes)

    def _count_node(self) -> None:
        self._node_count += 1
        if self._node_count > self._limits.nodes:
            self._limits.check("nodes", self._node_count)

    def _foster(self, element: Element) -> None:
        parent, place = self._foster_place()
        element.parent = parent
        parent.children.insert(place, element)

    def _foster_place(self) -> tuple[Element, int]:
        index = len(self.openElements) - 1
        while self.openElements[index].name not in ("table", "html"):
            index -= 1
        element = self.openElements[index].element
        if element.tag == "table" and element.parent is not None:
            return element.parent, _place_among_siblings(element, element.parent)
        return element, len(element.children)

    # The stack of open elements, §13.2.4.2

    def elementInScope(self, target: str | OpenElement, variant: str | None = None) -> bool:
        if target == "p" and not self._may_be_in_paragraph:
            return False
        boundaries = _SCOPES[variant]
        for entry in reversed(self.openElements):
            if entry.name == target or entry is target:
                return True
            if entry.name in boundaries:
                if target == "p" and entry.element is self.root:
                    self._may_be_in_paragraph = False
                break
        return False

    def generateImpliedEndTags(self, exclude: str | None = None) -> None:
        stack = self.openElements
        while stack[-1].name in _IMPLIED_END and stack[-1].name != exclude:
            stack.pop()

    def pop_through(self, name: str) -> None:
        while self.openElements.pop().name != name:
            pass

    def close_in_scope(self, name: str, variant: str | None = None) -> bool:
        in_scope = self.elementInScope(name, variant)
        if in_scope:
            self.pop_through(name)
        return in_scope

    def close_ordinary(self, name: str) -> None:
        """§13.2.6.4.7, any other end tag."""
        for entry in reversed(self.openElements):
            if entry.name == name:
                self.pop_through(name)
                return
            if entry.name in SPECIAL:
                return

    def _stack_index(self, entry: OpenElement) -> int:
        """Negative if it is not open."""
        index = len(self.openElements) - 1
        while index >= 0 and self.openElements[index] is not entry:
            index -= 1
        return index

    # The list of active formatting elements, §13.2.4.3

    def push_formatting(self, tag: str, attributes: dict[str, str]) -> None:
        entry = self.push(tag, attributes)
        active = self.activeFormattingElements
        start = len(active)
        twins: list[int] = []
        while start and (other := active[start - 1]) is not None:
            start -= 1
            if other.name == tag and other.attributes == attributes:
                twins.append(start)
        if len(twins) >= 3:
            del active[twins[-1]]
        elif len(active) - start >= MAX_FORMATTING_ELEMENTS:
            del active[start]
        active.append(entry)

    def find_formatting(self, name: str) -> OpenElement | None:
        for entry in reversed(self.activeFormattingElements):
            if entry is None or entry.name == name:
                return entry
        return None

    def forget_formatting(self, entry: OpenElement) -> None:
        index = self._formatting_index(entry)
        if index >= 0:
            del self.activeFormattingElements[index]

    def _formatting_index(self, entry: OpenElement) -> int:
        """Negative unless it follows the last marker."""
        active = self.activeFormattingElements
        index = len(active) - 1
        while index >= 0 and active[index] is not None:
            if active[index] is entry:
                return index
            index -= 1
        return -1

    def reconstructActiveFormattingElements(self) -> None:
        active = self.activeFormattingElements
        index = len(active)
        while index and (entry := active[index - 1]) is not None and self._stack_index(entry) < 0:
            index -= 1
        if index < len(active):
            closed = [entry.element for entry in active[index:] if entry is not None]
            del active[index:]
            for element in closed:
                reopened = self.push(element.tag, element.attributes)
                active.append(reopened)

    def clearActiveFormattingElements(self) -> None:
        active = self.activeFormattingElements
        while active and active.pop() is not None:
            pass

    # The adoption agency algorithm, §13.2.6.4.7

    def close_formatting(self, name: str) -> None:
        stack = self.openElements
        if stack[-1].name == name:
            entry = stack[-1]
            index = self._formatting_index(entry)
            stack.pop()
            if index >= 0:
                del self.activeFormattingElements[index]
            return
        for _ in range(8):
            formatting = self.find_formatting(name)
            if formatting is None:
                self.close_ordinary(name)
                return
            if not self._adopt(formatting):
                return

    def _adopt(self, formatting: OpenElement) -> bool:
        """One turn of the outer loop: move a formatting element into the first block in it, if there is one."""
        stack, active = self.openElements, self.activeFormattingElements
        start = self._stack_index(formatting)
        if start < 0:
            self.forget_formatting(formatting)
            return False
        if not self.elementInScope(formatting):
            return False
        end = start + 1
        while end < len(stack) and stack[end].name not in SPECIAL:
            end += 1
        if end == len(stack):
            del stack[start:]
            self.forget_formatting(formatting)
            return False

        block = stack[end]
        _detach(block.element)
        wrappers = self._rewrap(block.element, stack[start + 1 : end])
        outermost = wrappers[0].element if wrappers else block.element
        if stack[start - 1].name in TABLE_STRUCTURE:
            self._foster(outermost)
        else:
            _append(stack[start - 1].element, outermost)

        clone = self._clone(formatting)
        for child in block.element.children:
            _append(clone.element, child)
        block.element.children.clear()
        _append(block.element, clone.element)

        active.insert(self._formatting_index(wrappers[-1] if wrappers else formatting) + 1, clone)
        self.forget_formatting(formatting)
        stack[start : end + 1] = [*wrappers, block, clone]
        return True

    def _rewrap(self, block: Element, between: list[OpenElement]) -> list[OpenElement]:
        """The inner loop: wrap a block in clones of the formatting elements among its three nearest ancestors."""
        wrappers: list[OpenElement] = []
        for distance, entry in enumerate(reversed(between)):
            index = self._formatting_index(entry)
            if index >= 0 and distance >= 3:
                del self.activeFormattingElements[index]
            elif index >= 0:
                clone = self._clone(entry)
                self.activeFormattingElements[index] = clone
                _append(clone.element, wrappers[0].element if wrappers else block)
                wrappers.insert(0, clone)
        return wrappers

    def _clone(self, entry: OpenElement) -> OpenElement:
        return OpenElement(self._create(entry.name, entry.attributes, "html"))


def _place_among_siblings(element: Element, parent: Element) -> int:
    place = len(parent.children) - 1
    while parent.children[place] is not element:  # an open element is the last, or nearly
        place -= 1
    return place


def _detach(element: Element) -> None:
    if element.parent is not None:
        del element.parent.children[_place_among_siblings(element, element.parent)]


def _append(parent: Element, child: DomNode) -> None:
    child.parent = parent
    parent.children.append(child)
