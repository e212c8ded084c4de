"""Presentational attributes, written out as the declarations that they stand for (HTML §15)."""

from collections.abc import Callable
from typing import Final

from layoutlite.css import hint_values as read
from layoutlite.css.lexing import words
from layoutlite.css.selectors.matching import Matcher
from layoutlite.css.selectors.states import direction_of
from layoutlite.css.srcset import ImageSources
from layoutlite.dom.attributes import ascii_lower, non_negative_integer
from layoutlite.dom.tree import Element

Mapper = Callable[[str], str]
"""From an attribute's value to declarations, each with its semicolon."""

_RULES: Final = ("none", "groups", "rows", "cols", "all")
_FRAMES: Final = {
    "void": "hidden",
    "above": "solid hidden hidden",
    "below": "hidden hidden solid",
    "hsides": "solid hidden",
    "vsides": "hidden solid",
    "lhs": "hidden hidden hidden solid",
    "rhs": "hidden solid hidden hidden",
    "box": "solid",
    "border": "solid",
}


def _sets(properties: str, reader: Callable[[str], str] = read.css_value) -> Mapper:
    def mapper(value: str) -> str:
        text = reader(value)
        return "".join([f"{name}:{text};" for name in properties.split()]) if text else ""

    return mapper


def _ignored(value: str) -> str:
    return ""


def _choice(choices: dict[str, str], otherwise: Mapper = _ignored) -> Mapper:
    return lambda value: choices.get(ascii_lower(value)) or otherwise(value)


def _list_type(value: str) -> str:
    numbered = {"1": "decimal", "a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
    return numbered.get(value, "")


def _bullet_type(value: str) -> str:
    return value if ascii_lower(value) in ("disc", "circle", "square", "none") else ""


def _border_width(value: str, default: int) -> int:
    width = non_negative_integer(value)
    return default if width is None else width


def _rule_size(value: str) -> str:
    size = non_negative_integer(value) or 0
    return "border-bottom-width:0;" if size <= 1 else f"height:{size - 2}px;"


def _rule_color(value: str) -> str:
    return "border-style:solid;" + _sets("border-color background-color", read.legacy_color)(value)


_TEXT_ALIGN: Final = _choice({"middle": "text-align:center;"}, _sets("text-align"))
_BLOCK_ALIGN: Final = _choice(
    {
        "left": "text-align:-webkit-left;",
        "right": "text-align:-webkit-right;",
        "center": "text-align:-webkit-center;",
        "middle": "text-align:-webkit-center;",
        "absmiddle": "text-align:center;",
    },
    _sets("text-align"),
)
_EMBEDDED_ALIGN: Final = _choice(
    {
        "left": "float:left;vertical-align:top;",
        "right": "float:right;vertical-align:top;",
        "top": "vertical-align:top;",
        "texttop": "vertical-align:text-top;",
        "middle": "vertical-align:-webkit-baseline-middle;",
        "center": "vertical-align:-webkit-baseline-middle;",
        "absmiddle": "vertical-align:middle;",
        "abscenter": "vertical-align:middle;",
        "bottom": "vertical-align:baseline;",
        "absbottom": "vertical-align:bottom;",
    }
)
_GLOBAL: Final[dict[str, Mapper]] = {
    "align": _TEXT_ALIGN,
    "hidden": _choice({"until-found": "content-visibility:hidden;"}, lambda value: "display:none;"),
    "contenteditable": _choice(dict.fromkeys(("", "true", "plaintext-only"), "overflow-wrap:break-word;")),
}
_SIZE: Final = {"width": _sets("width", read.dimension), "height": _sets("height", read.dimension)}
_SPACE: Final = {
    "hspace": _sets("margin-left margin-right", read.dimension),
    "vspace": _sets("margin-top margin-bottom", read.dimension),
}
_EMBEDDED: Final = {**_SIZE, **_SPACE, "align": _EMBEDDED_ALIGN}
_IMAGE: Final[dict[str, Mapper]] = {
    **_EMBEDDED,
    "border": lambda value: f"border-width:{_border_width(value, 0)}px;border-style:solid;",
}
_BACKGROUND: Final = {
    "bgcolor": _sets("background-color", read.legacy_color),
    "background": _sets("background-image", read.url),
}
_TABLE_PART: Final = {
    **_BACKGROUND,
    "align": _BLOCK_ALIGN,
    "valign": _sets("vertical-align"),
    "height": _SIZE["height"],
}
_CELL: Final[dict[str, Mapper]] = {
    **_TABLE_PART,
    "width": _sets("width", read.nonzero_dimension),
    "height": _sets("height", read.nonzero_dimension),
    "nowrap": lambda value: "white-space:nowrap;",
}
_HORIZONTAL_MARGINS: Final = _sets("margin-left margin-right", read.pixels)
_VERTICAL_MARGINS: Final = _sets("margin-top margin-bottom", read.pixels)
_OWN_ATTRIBUTES: Final[dict[str, dict[str, Mapper]]] = {
    "body": {
        **_BACKGROUND,
        "text": _sets("color", read.legacy_color),
        "marginwidth": _HORIZONTAL_MARGINS,
        "leftmargin": _HORIZONTAL_MARGINS,
        "marginheight": _VERTICAL_MARGINS,
        "topmargin": _VERTICAL_MARGINS,
    },
    "br": {"clear": _choice({"all": "clear:both;"}, _sets("clear"))},
    "caption": {"align": _sets("caption-side")},
    "col colgroup": {**_TABLE_PART, "width": _SIZE["width"]},
    "div p": {"align": _BLOCK_ALIGN},
    "embed": {**_EMBEDDED, "hidden": lambda value: "width:0;height:0;"},
    "font": {
        "color": _sets("color", read.legacy_color),
        "face": _sets("font-family"),
        "size": _sets("font-size", read.font_size),
    },
    "hr": {
        "align": _choice(
            {"left": "margin-left:0;margin-right:auto;", "right": "margin-left:auto;margin-right:0;"},
            lambda value: "margin-left:auto;margin-right:auto;",
        ),
        "width": _choice({"0": "width:1px;"}, _SIZE["width"]),
        "color": _rule_color,
        "size": _rule_size,
    },
    "iframe": {
        **_SIZE,
        "align": _EMBEDDED_ALIGN,
        "frameborder": lambda value: "" if non_negative_integer(value) else "border-width:0;",
    },
    "img": {**_IMAGE, "valign": _sets("vertical-align")},
    "input": {**_SPACE, "align": _ignored},
    "li": {"type": _sets("list-style-type", lambda value: _list_type(value) or _bullet_type(value))},
    "marquee": {**_SIZE, **_SPACE, "bgcolor": _BACKGROUND["bgcolor"]},
    "object": _IMAGE,
    "ol": {"type": _sets("list-style-type", _list_type)},
    "pre": {"wrap": lambda value: "white-space:pre-wrap;"},
    "table": {
        **_BACKGROUND,
        "width": _CELL["width"],
        "valign": _TABLE_PART["valign"],
        "height": _SIZE["height"],
        "align": _choice({"center": "margin-inline:auto;"}, _sets("float")),
        "border": lambda value: f"border-width:{_border_width(value, 1)}px;",
        "bordercolor": _sets("border-color", read.legacy_color),
        "cellspacing": _sets("border-spacing", read.pixels),
        "rules": _choice(dict.fromkeys(_RULES, "border-collapse:collapse;")),
        "frame": _choice({name: f"border-width:thin;border-style:{styles};" for name, styles in _FRAMES.items()}),
    },
    "td th": _CELL,
    "select textarea": {"align": _ignored},
    "thead tbody tfoot tr": _TABLE_PART,
    "ul": {"type": _sets("list-style-type", _bullet_type)},
    "video": _SIZE,
}
_HTML: Final = {tag: _GLOBAL | mappers for tags, mappers in _OWN_ATTRIBUTES.items() for tag in tags.split()}
_IMAGE_INPUT: Final = _GLOBAL | _IMAGE
_SVG: Final[dict[str, Mapper]] = {
    **{
        name: _sets(name)
        for name in words("color direction display font-family font-style font-weight opacity overflow visibility")
    },
    "font-size": _sets("font-size", read.svg_length),
}
_SVG_ROOT: Final = _SVG | {
    "width": _sets("width", read.svg_size),
    "height": _sets("height", read.svg_size),
    "transform": _sets("transform", read.svg_transform),
}
_CELL_BORDERS: Final = {
    "cols": "border-inline-width:thin;border-inline-style:solid;border-color:inherit;",
    "rows": "border-block-width:thin;border-block-style:solid;border-color:inherit;",
    "all": "border-width:1px;border-style:solid;border-color:inherit;",
    "inset": "border-width:1px;border-style:inset;border-color:inherit;",
}


class Hints:
    def __init__(self, matcher: Matcher, image_sources: ImageSources) -> None:
        self._matcher = matcher
        self._image_sources = image_sources
        self._mapped: dict[tuple[Mapper, str], str] = {}
        self._for_cells: dict[Element | None, str] = {None: ""}
        body = matcher.tree.body()
        self._link_color = "" if body is None else _sets("color", read.legacy_color)(body.attributes.get("link", ""))

    def of(self, element: Element) -> str:
        tag = element.tag
        if element.namespace != "html":
            return self._map(element, _SVG_ROOT if tag == "svg" else _SVG) if element.namespace == "svg" else ""
        text = ""
        if element.attributes:
            text = self._map(element, _IMAGE_INPUT if _is_image_input(element) else _HTML.get(tag, _GLOBAL))
            if "dir" in element.attributes:
                text += self._direction(element)
        return text + self._implied(element)

    def _implied(self, element: Element) -> str:
        """What follows from several attributes, or from those of another element."""
        tag = element.tag
        if tag == "a":
            return self._link(element)
        if tag == "td" or tag == "th":
            return self._cell(element)
        if tag == "img":
            return self._image_size(element)
        if tag == "bdi":
            return self._direction(element)
        implied = _IMPLIED.get(tag)
        return "" if implied is None else implied(element)

    def _map(self, element: Element, mappers: dict[str, Mapper]) -> str:
        text = ""
        for name, value in element.attributes.items():
            mapper = mappers.get(name)
            if mapper is not None:
                declarations = self._mapped.get((mapper, value))
                if declarations is None:
                    declarations = self._mapped[mapper, value] = mapper(value)
                text += declarations
        return text

    def _direction(self, element: Element) -> str:
        value = ascii_lower(element.attributes.get("dir", ""))
        if value not in ("ltr", "rtl", "auto") and element.tag != "bdi":
            return ""
        text = f"direction:{direction_of(self._matcher.tree.nodes[element], self._matcher)};"
        if value == "auto" and element.tag in ("input", "pre", "textarea"):
            return text + "unicode-bidi:plaintext;"
        return text if element.tag == "bdo" else text + "unicode-bidi:isolate;"

    def _link(self, element: Element) -> str:
        return self._link_color if "href" in element.attributes else ""

    def _image_size(self, image: Element) -> str:
        """The chosen `source` of a `picture` may give the size in the image's stead."""
        is_in_picture = image.parent is not None and image.parent.tag == "picture"
        sized_by = self._image_sources.choose(image).sized_by if is_in_picture else image
        if sized_by is image:
            return _aspect_ratio(image)
        return "width:auto;height:auto;" + self._map(sized_by, _SIZE) + _aspect_ratio(sized_by)

    def _cell(self, cell: Element) -> str:
        table = _table_of(cell)
        text = self._for_cells.get(table)
        if text is None and table is not None:
            padding = table.attributes.get("cellpadding")
            pixels = 1 if not padding else min(non_negative_integer(padding) or 0, 0xFFFF)
            text = _CELL_BORDERS.get(_cell_rules(table), "") + (f"padding:{pixels}px;" if pixels else "")
            self._for_cells[table] = text
        return text or ""


def _is_image_input(element: Element) -> bool:
    return element.tag == "input" and ascii_lower(element.attributes.get("type", "")) == "image"


def _aspect_ratio(element: Element) -> str:
    if element.tag == "input" and not _is_image_input(element):
        return ""
    width, height = read.pixels(element.attributes.get("width", "")), read.pixels(element.attributes.get("height", ""))
    return f"aspect-ratio:auto {width[:-2]}/{height[:-2]};" if width and height else ""


def _unshaded(rule: Element) -> str:
    return _rule_color("gray") if "noshade" in rule.attributes and "color" not in rule.attributes else ""


def _table_of(part: Element) -> Element | None:
    table = part.parent
    while table is not None and table.tag != "table":
        table = table.parent
    return table


def _rules(table: Element) -> str:
    rules = ascii_lower(table.attributes.get("rules", ""))
    return rules if rules in _RULES else ""


def _has_border(table: Element) -> bool:
    return _border_width(table.attributes.get("border", "0"), 1) > 0


def _cell_rules(table: Element) -> str:
    if _rules(table) or not _has_border(table):
        return _rules(table)
    return "all" if table.attributes.get("bordercolor") else "inset"


def _table_borders(table: Element) -> str:
    if ascii_lower(table.attributes.get("frame", "")) in _FRAMES:
        return ""
    if _has_border(table):
        return "border-style:solid;" if table.attributes.get("bordercolor") else "border-style:outset;"
    return "border-style:hidden;" if _rules(table) else ""


def _group_borders(group: Element) -> str:
    table = _table_of(group)
    if table is None or _rules(table) != "groups":
        return ""
    axis = "inline" if group.tag == "colgroup" else "block"
    return f"border-{axis}-width:thin;border-{axis}-style:solid;"


_IMPLIED: Final[dict[str, Callable[[Element], str]]] = {
    **dict.fromkeys(("canvas", "input", "video"), _aspect_ratio),
    **dict.fromkeys(("colgroup", "tbody", "tfoot", "thead"), _group_borders),
    "hr": _unshaded,
    "table": _table_borders,
}
