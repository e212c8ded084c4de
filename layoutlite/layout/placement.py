"""The last step of layout: one walk from the root that gives every fragment its place on the page.

Positioned boxes are laid out here, each once, since they change the size of nothing around them.
"""

from layoutlite.boxes.tree import Box, InlineBox, Replaced
from layoutlite.css.style import Style
from layoutlite.css.values import AUTO, Length
from layoutlite.dom.tree import DomNode
from layoutlite.geometry import Rect
from layoutlite.layout.areas import Area, Scope, enter_scope
from layoutlite.layout.block import layout_root
from layoutlite.layout.context import Context
from layoutlite.layout.fragments import BoxFragment, Line, Placed, StaticPosition, TextFragment, Wrapper
from layoutlite.layout.positioned import layout_positioned


class Placement:
    """The areas of one document, as a tree and by node."""

    def __init__(self, context: Context, root: Box, scope: Scope, left: float = 0.0) -> None:
        """`left` is where the initial containing block begins."""
        self._context = context
        self._viewport = Rect(left, 0.0, context.viewport[0], context.viewport[1])
        self._root_style = root.style
        self._root_scope = scope
        self._positioned: list[Area] = []
        self._inline_containers: dict[Box, list[Area]] = {}
        self.by_node: dict[DomNode, list[Area]] = {}
        self.replaced: set[DomNode | None] = set()
        self.roots: list[Area] = []
        self._place_all([layout_root(context, root)], left, 0.0, None, scope, self.roots)
        for area in self._positioned:  # grows as positioned boxes turn out to hold others
            self._place_positioned(area)

    def _place_all(
        self, children: list[Placed], x: float, y: float, container: Area | None, scope: Scope, areas: list[Area]
    ) -> None:
        for child in children:
            fragment = child.fragment
            if isinstance(fragment, Line):
                self._place_all(fragment.children, x + child.x, y + child.y, container, scope, areas)
                continue
            area = Area(fragment, x + child.x, y + child.y, container, scope)
            areas.append(area)
            if isinstance(fragment, BoxFragment):
                self._place_box(area, fragment)
            elif isinstance(fragment, TextFragment):
                self._record(fragment.item.node, area)
            else:
                self._positioned.append(area)

    def _place_box(self, area: Area, fragment: BoxFragment) -> None:
        box = fragment.box
        area.x += fragment.shift_x
        area.y += fragment.shift_y
        if box.style.position == "sticky":
            self._stick(area, fragment)
        enter_scope(area, fragment)
        is_inline = isinstance(box, InlineBox)
        if not isinstance(fragment, Wrapper):
            self._record(box.element, area)
            if isinstance(box, Replaced):
                self.replaced.add(box.element)
            if is_inline and area.inner_scope.absolute is area:
                self._inline_containers.setdefault(box, []).append(area)
        if fragment.children:
            container = area.container if is_inline else area
            area.children = []
            self._place_all(fragment.children, area.x, area.y, container, area.inner_scope, area.children)

    def _record(self, node: DomNode | None, area: Area) -> None:
        if node is not None:
            areas = self.by_node.get(node)
            if areas is None:
                self.by_node[node] = [area]
            else:
                areas.append(area)

    def _place_positioned(self, area: Area) -> None:
        """Turn the area of a static position into that of its box."""
        static = area.fragment
        assert isinstance(static, StaticPosition)
        holder = area.scope.fixed if static.box.style.position == "fixed" else area.scope.absolute
        rect, style = self._containing_block(holder, static.box)
        placed = layout_positioned(self._context, static, area.x, area.y, rect, style)
        outer = self._root_scope if holder is None else holder.inner_scope
        if outer.clip is not area.scope.clip:
            area.scope = area.inner_scope = area.scope.copy()
            area.scope.clip = outer.clip
        area.x, area.y, area.fragment, area.container = placed.x, placed.y, placed.fragment, holder
        assert isinstance(area.fragment, BoxFragment)
        self._place_box(area, area.fragment)

    def _containing_block(self, holder: Area | None, box: Box) -> tuple[Rect, Style]:
        """CSS 2.1 §10.1."""
        if holder is None:
            return self._viewport, self._root_style
        fragment = holder.fragment
        assert isinstance(fragment, BoxFragment)
        style = fragment.box.style
        parts = self._inline_containers.get(fragment.box)
        if parts is None:
            return fragment.containing_area(box).moved(holder.x, holder.y), style
        on_lines = [part for part in parts if part.fragment.height] or parts[:1]  # empty lines do not end it
        first, last = parts[0].padding_box(), on_lines[-1].padding_box()
        height = max(last.bottom - first.y, 0.0)
        if style.direction == "rtl":
            width = max(first.right - last.x, 0.0)
            return Rect(first.right - width, first.y, width, height), style
        return Rect(first.x, first.y, max(last.right - first.x, 0.0), height), style

    def _stick(self, area: Area, fragment: BoxFragment) -> None:
        """Keep a sticky box inside its scrollport, unscrolled, as far as its container lets it (css-position §3.4)."""
        container = area.container
        while container is not None and _is_table_track(container):
            container = container.container
        if container is None:
            return
        style = fragment.box.style
        port = self._viewport if area.scope.scroller is None else area.scope.scroller.content_box()
        room = fragment.edges.margin.inside(container.content_box())
        rect = area.border_box()
        area.x += _push(style.left, port.width, port.x - rect.x, room.right - rect.right)
        area.x -= _push(style.right, port.width, rect.right - port.right, rect.x - room.x)
        area.y += _push(style.top, port.height, port.y - rect.y, room.bottom - rect.bottom)
        area.y -= _push(style.bottom, port.height, rect.bottom - port.bottom, rect.y - room.y)


def _push(inset: Length, port_size: float, outside: float, room: float) -> float:
    return 0.0 if inset is AUTO else max(min(outside + inset.resolve(port_size), room), 0.0)


def _is_table_track(area: Area) -> bool:
    fragment = area.fragment
    return isinstance(fragment, BoxFragment) and fragment.box.style.display.endswith(("-row", "-group"))
