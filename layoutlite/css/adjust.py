"""The rules by which one property changes the computed value of another."""

from typing import Final

from layoutlite.css.lexing import words
from layoutlite.css.style import Style
from layoutlite.css.values import ALIGN_NORMAL, Alignment, QuirkyLength
from layoutlite.dom.tree import Element

LEGACY: Final = Alignment("normal", "legacy")
"""The initial `justify-items`, before it is computed."""

_KINDS: Final = {
    **dict.fromkeys(words("br wbr canvas embed object audio iframe img video frame frameset"), "replaced"),
    **dict.fromkeys(("input", "textarea", "select", "meter", "progress"), "replaced"),
    **{tag: tag for tag in ("body", "table", "legend")},
}
_BLOCKIFIED: Final = {
    "inline-table": "table",
    "inline-flex": "flex",
    "inline-grid": "grid",
    "-webkit-inline-box": "-webkit-box",
    "ruby": "block ruby",
    "math": "block math",
    "inline list-item": "list-item",
    "inline flow-root list-item": "flow-root list-item",
    "inline": "block",
    "inline-block": "block",
    "ruby-text": "block",
}
_INLINIFIED: Final = {block: inline for inline, block in _BLOCKIFIED.items()} | {
    "block": "inline-block",
    "flow-root": "inline-block",
}
_IMPOSED: Final = {
    **dict.fromkeys(("flex", "inline-flex", "grid", "inline-grid"), "block"),
    **dict.fromkeys(("ruby", "block ruby", "ruby-text"), "inline"),
}
_SCROLLABLE: Final = {"visible": "auto", "clip": "hidden"}
_CONTAINMENTS: Final = ("size", "inline-size", "layout", "style", "paint")
_CHANGES_CONTAINING_BLOCK: Final = frozenset(
    words(
        "transform translate rotate scale perspective transform-style offset-path filter backdrop-filter contain "
        "-webkit-transform -webkit-filter -webkit-perspective"
    )
)


def element_kind(element: Element) -> str:
    """All that `compute_style` has to know of an element, and so part of the key by which styles are shared."""
    if element.namespace == "html":
        return _KINDS.get(element.tag, "")
    is_nested = element.parent is not None and element.parent.namespace == "svg"
    return "" if element.tag in ("g", "use", "tspan") or (element.tag == "svg" and is_nested) else "replaced"


def adjust(style: Style, parent: Style, kind: str, is_root: bool) -> None:
    if kind:
        _adjust_for_element(style, kind)
    _adjust_display(style, parent, is_root)
    if style.line_clamp:
        _adjust_line_clamp(style)
    if style.appearance != "none":
        _adjust_for_appearance(style)
    if style.overflow_x != "visible" or style.overflow_y != "visible":
        _adjust_overflow(style)
    if parent.justify_items.overflow == "legacy" or style.justify_items.overflow == "legacy":
        _adjust_justify_items(style, parent)
    if isinstance(style.margin_top, QuirkyLength):
        style.margin_top_is_quirky = True
    if isinstance(style.margin_bottom, QuirkyLength):
        style.margin_bottom_is_quirky = True


def _adjust_for_element(style: Style, kind: str) -> None:
    display = style.display
    if kind == "table":
        if style.text_align.startswith("-webkit-"):
            style.text_align = "start"
    elif kind == "legend":
        style.display = _blockified(display)
    elif kind == "replaced" and display == "contents":
        style.display = "none"  # CSS Display 3, appendix B


def _adjust_for_appearance(style: Style) -> None:
    if style.display in ("inline", "inline-table") or style.display.startswith("table-"):
        style.display = "inline-block"
    elif style.display in ("list-item", "table"):
        style.display = "block"


def _adjust_line_clamp(style: Style) -> None:
    """CSS Overflow 4 §5.1.1: only a vertical `-webkit-box` is clamped, and it is then a block container."""
    if style.box_orient == "vertical" and style.display in ("-webkit-box", "-webkit-inline-box"):
        style.display = "flow-root" if style.display == "-webkit-box" else "inline-block"
    else:
        style.line_clamp = 0


def _blockified(display: str) -> str:
    return "block" if display.startswith("table-") else _BLOCKIFIED.get(display, display)


def _adjust_display(style: Style, parent: Style, is_root: bool) -> None:
    """CSS 2 §9.7, CSS Display 3 §2.7."""
    display = style.display
    imposed = parent.outer_display_of_children
    is_out_of_flow = style.is_out_of_flow()
    if is_out_of_flow:
        style.float_side = "none"
    if display == "contents" and not is_root:
        style.outer_display_of_children = imposed
        return
    if imposed == "inline" and not is_out_of_flow:
        style.display = _INLINIFIED.get(display, display)
        style.float_side = "none"
    elif is_out_of_flow or style.float_side != "none" or imposed or is_root:
        style.was_inline = display in _BLOCKIFIED and imposed != "block"
        style.display = "block" if display == "contents" else _blockified(display)
    if display in _IMPOSED:
        style.outer_display_of_children = _IMPOSED[display]


def _adjust_overflow(style: Style) -> None:
    """CSS Overflow 3 §3: if one axis scrolls, both do. A table can clip, but not scroll."""
    x, y = style.overflow_x, style.overflow_y
    if style.display in ("table", "inline-table") and not (x == y == "hidden" or "clip" in (x, y)):
        style.overflow_x = style.overflow_y = "visible"
    elif x not in _SCROLLABLE or y not in _SCROLLABLE:
        style.overflow_x, style.overflow_y = _SCROLLABLE.get(x, x), _SCROLLABLE.get(y, y)


def _adjust_justify_items(style: Style, parent: Style) -> None:
    """CSS Box Alignment §7.1: a `legacy` alignment is inherited."""
    if style.justify_items is ALIGN_NORMAL or style.justify_items == LEGACY:
        style.justify_items = parent.justify_items if parent.justify_items.overflow == "legacy" else ALIGN_NORMAL


def adjust_containment(style: Style, is_root: bool) -> None:
    """What containment, transforms and filters imply. Only needed if one of those is declared."""
    kinds = list(style.contain)
    if style.container_type != "normal":
        kinds += [style.container_type, "style"]
    if style.content_visibility == "hidden":
        kinds += ["size", "layout", "style", "paint"]
    if kinds:
        style.contain = tuple([kind for kind in _CONTAINMENTS if kind in kinds])
    is_filtered = bool(style.filter or style.backdrop_filter) and not is_root
    is_transformed = bool(style.transform or style.translate or style.rotate or style.scale)
    is_transformed = is_transformed or style.perspective is not None or style.transform_style != "flat"
    is_prepared = not _CHANGES_CONTAINING_BLOCK.isdisjoint(style.will_change)
    is_contained = "layout" in kinds or "paint" in kinds
    style.contains_fixed = is_filtered or is_transformed or is_prepared or is_contained
