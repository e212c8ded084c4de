"""The rules by which one property changes the computed value of another."""

from typing import Final

from layoutlite.css.style import Style
from layoutlite.css.values import ALIGN_NORMAL, Alignment, QuirkyLength
from layoutlite.dom.tree import Element

LEGACY: Final = Alignment("normal", "legacy")
"""The initial `justify-items`, before it is computed."""

_KINDS: Final = {
    **dict.fromkeys("br wbr canvas embed object audio iframe img video frame frameset".split(), "replaced"),
    **dict.fromkeys(("input", "textarea", "select", "meter", "progress"), "control"),
    **{tag: tag for tag in ("body", "button", "table", "legend")},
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
_BLOCKIFYING: Final = frozenset(("flex", "inline-flex", "grid", "inline-grid"))
_CONTAINMENTS: Final = ("size", "inline-size", "layout", "style", "paint")
_CHANGES_CONTAINING_BLOCK: Final = frozenset(
    "transform translate rotate scale perspective transform-style offset-path filter backdrop-filter contain "
    "-webkit-transform -webkit-filter -webkit-perspective".split()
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
    if style.line_clamp:
        _adjust_line_clamp(style)
    _adjust_display(style, parent, is_root)
    if style.overflow_x != style.overflow_y:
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
    elif display == "contents":
        if kind in ("replaced", "control"):
            style.display = "none"  # CSS Display 3, appendix B
    elif kind in ("button", "control") and style.appearance != "none":
        if display in ("inline", "inline-table") or display.startswith("table-"):
            style.display = "inline-block"
        elif display in ("list-item", "table"):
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
    if display == "contents" and not is_root:
        style.blockifies_children = parent.blockifies_children
        return
    is_out_of_flow = style.is_out_of_flow()
    if is_out_of_flow or style.float_side != "none" or parent.blockifies_children or is_root:
        style.was_inline = display in _BLOCKIFIED and not parent.blockifies_children
        style.display = "block" if display == "contents" else _blockified(display)
        if is_out_of_flow and display != "none":
            style.float_side = "none"
    if display in _BLOCKIFYING:
        style.blockifies_children = True


def _adjust_overflow(style: Style) -> None:
    """CSS Overflow 3 §3: if one axis scrolls, both do."""
    scrollable = {"visible": "auto", "clip": "hidden"}
    if style.overflow_x not in scrollable or style.overflow_y not in scrollable:
        style.overflow_x = scrollable.get(style.overflow_x, style.overflow_x)
        style.overflow_y = scrollable.get(style.overflow_y, style.overflow_y)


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
    style.contains_fixed = is_filtered or (
        style.display != "inline" and (is_transformed or is_prepared or is_contained)
    )
