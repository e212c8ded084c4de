"""The styles of elements with the declarations behind them, each stored once."""

from typing import Final, NamedTuple

from layoutlite import Explanation, Node, Style
from vips.views.inspector.packing import Table, shortened

ALWAYS_SHOWN: Final = ("display", "color", "background-color", "font-family", "font-size", "font-weight")
FROM_LAYOUT: Final = ("width", "height", "margin-", "padding-")
"""Elements that share a style still differ in these, which are written as they were used."""


class _Shared(NamedTuple):
    own: int
    inherited: int
    from_layout: list[tuple[str, int | None, bool]]


class Styles:
    """A style is a list of lists of values. A value has its name, its declaration and whether it is inherited."""

    def __init__(self) -> None:
        self._sheets, self._declarations, self._values, self._lists = Table(), Table(), Table(), Table()
        self._shared: dict[Style, _Shared] = {}

    def of(self, node: Node) -> list[int]:
        if node.computed not in self._shared:
            self._shared[node.computed] = self._share(node)
        own, inherited, from_layout = self._shared[node.computed]
        return [own, inherited, self._list(node, from_layout)]

    def data(self) -> dict[str, object]:
        return {
            "sheets": self._sheets.values(),
            "declarations": self._declarations.values(),
            "values": self._values.values(),
            "valueLists": self._lists.values(),
        }

    def _share(self, node: Node) -> _Shared:
        own, inherited, from_layout = [], [], []
        explanations: dict[str, Explanation | None] = {**dict.fromkeys(ALWAYS_SHOWN), **node.explain_all()}
        for name, explanation in explanations.items():
            is_inherited = explanation is not None and explanation.inherited_from is not None
            source = name, None if explanation is None else self._declaration(explanation), is_inherited
            if name.startswith(FROM_LAYOUT):
                from_layout.append(source)
            elif is_inherited:
                inherited.append(source)
            else:
                own.append(source)
        return _Shared(self._list(node, own), self._list(node, inherited), from_layout)

    def _declaration(self, explanation: Explanation) -> int:
        name, value, is_important, selector, sheet, _ = explanation
        return self._declarations.number(
            (shortened(selector), name, shortened(value), int(is_important), self._sheets.number(shortened(sheet)))
        )

    def _list(self, node: Node, sources: list[tuple[str, int | None, bool]]) -> int:
        style = node.style
        values = [
            self._values.number((name, shortened(style[name]), declaration, int(is_inherited)))
            for name, declaration, is_inherited in sources
        ]
        return self._lists.number(tuple(values))
