"""The rules of the "in body" insertion mode, §13.2.6.4.7, that html5lib lacks or has in an older form.

The commonest tags are here too, since they then need no token object.
"""

from collections.abc import Callable
from typing import Final

from layoutlite.dom.construction import SPECIAL, Construction, names

Attributes = dict[str, str]

BLOCKS: Final = names(
    "address article aside blockquote center details dialog dir div dl fieldset figcaption figure footer header hgroup "
    "main menu nav ol p search section summary ul"
)
FORMATTING: Final = names("a b big code em font i nobr s small strike strong tt u")


def start_ordinary(tree: Construction, name: str, attributes: Attributes) -> None:
    tree.reconstructActiveFormattingElements()
    tree.push(name, attributes)


def _start_block(tree: Construction, name: str, attributes: Attributes) -> None:
    tree.close_in_scope("p", "button")
    tree.push(name, attributes)


def _start_void(tree: Construction, name: str, attributes: Attributes) -> None:
    tree.reconstructActiveFormattingElements()
    tree.insert_leaf(name, attributes)


def _start_list_item(tree: Construction, name: str, attributes: Attributes) -> None:
    for entry in reversed(tree.openElements):
        if entry.name == "li" if name == "li" else entry.name in ("dd", "dt"):
            tree.pop_through(entry.name)
            break
        if entry.name in SPECIAL and entry.name not in ("address", "div", "p"):
            break
    _start_block(tree, name, attributes)


def _start_formatting(tree: Construction, name: str, attributes: Attributes) -> None:
    tree.reconstructActiveFormattingElements()
    tree.push_formatting(name, attributes)


def _start_anchor(tree: Construction, name: str, attributes: Attributes) -> None:
    unclosed = tree.find_formatting(name)
    if unclosed is not None:
        tree.close_formatting(name)
        tree.forget_formatting(unclosed)
        if unclosed in tree.openElements:
            tree.openElements.remove(unclosed)
    _start_formatting(tree, name, attributes)


def _start_nobr(tree: Construction, name: str, attributes: Attributes) -> None:
    tree.reconstructActiveFormattingElements()
    if tree.elementInScope(name):
        tree.close_formatting(name)
    _start_formatting(tree, name, attributes)


def _start_button(tree: Construction, name: str, attributes: Attributes) -> None:
    tree.close_in_scope(name)
    start_ordinary(tree, name, attributes)


def _start_select(tree: Construction, name: str, attributes: Attributes) -> None:
    if not tree.close_in_scope(name):
        start_ordinary(tree, name, attributes)


def _start_option(tree: Construction, name: str, attributes: Attributes) -> None:
    if tree.elementInScope("select"):
        tree.generateImpliedEndTags("optgroup" if name == "option" else None)
    elif tree.openElements[-1].name == "option":
        tree.openElements.pop()
    start_ordinary(tree, name, attributes)


def _start_input(tree: Construction, name: str, attributes: Attributes) -> None:
    tree.close_in_scope("select")
    _start_void(tree, name, attributes)


def _start_rule(tree: Construction, name: str, attributes: Attributes) -> None:
    tree.close_in_scope("p", "button")
    if tree.elementInScope("select"):
        tree.generateImpliedEndTags()
    tree.insert_leaf(name, attributes)


def _start_ruby_part(tree: Construction, name: str, attributes: Attributes) -> None:
    if tree.elementInScope("ruby"):
        tree.generateImpliedEndTags("rtc" if name in ("rp", "rt") else None)
    tree.push(name, attributes)


def _end_block(tree: Construction, name: str) -> None:
    tree.close_in_scope(name)


def _end_list_item(tree: Construction, name: str) -> None:
    tree.close_in_scope(name, "list")


def _end_paragraph(tree: Construction, name: str) -> None:
    if not tree.close_in_scope(name, "button"):
        tree.insert_leaf(name, {})


def _end_formatting(tree: Construction, name: str) -> None:
    tree.close_formatting(name)


def end_ordinary(tree: Construction, name: str) -> None:
    tree.close_ordinary(name)


START_RULES: Final[dict[str, Callable[[Construction, str, Attributes], None]]] = {
    **dict.fromkeys(BLOCKS | {"pre", "listing"}, _start_block),
    **dict.fromkeys(FORMATTING, _start_formatting),
    **dict.fromkeys(("area", "br", "embed", "img", "keygen", "wbr"), _start_void),
    **dict.fromkeys(("li", "dd", "dt"), _start_list_item),
    **dict.fromkeys(("option", "optgroup"), _start_option),
    **dict.fromkeys(("rb", "rp", "rt", "rtc"), _start_ruby_part),
    **dict.fromkeys(("span", "isindex"), start_ordinary),
    "a": _start_anchor,
    "button": _start_button,
    "hr": _start_rule,
    "input": _start_input,
    "nobr": _start_nobr,
    "select": _start_select,
}
END_RULES: Final[dict[str, Callable[[Construction, str], None]]] = {
    **dict.fromkeys(BLOCKS | {"button", "dd", "dt", "listing", "pre", "select"}, _end_block),
    **dict.fromkeys(FORMATTING, _end_formatting),
    "li": _end_list_item,
    "p": _end_paragraph,
    "span": end_ordinary,
}
