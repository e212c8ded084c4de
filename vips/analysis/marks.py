"""What its markup says that an element is: by its tag, its ARIA role, and the names that its author gave it."""

import re
from functools import lru_cache
from typing import Final

from vips.segmentation.visual import VisualNode

# Bits, so that an atom has those of all its ancestors in one number.
BANNER: Final = 1 << 0
CONTENT_INFO: Final = 1 << 1
MAIN: Final = 1 << 2
NAVIGATION: Final = 1 << 3
ASIDE: Final = 1 << 4
SECTION: Final = 1 << 5
FORM: Final = 1 << 6
LABEL: Final = 1 << 7
HEADING: Final = 1 << 8
LIST_ITEM: Final = 1 << 9
PARAGRAPH: Final = 1 << 10
NAMED_HEADER: Final = 1 << 11
NAMED_FOOTER: Final = 1 << 12
NAMED_CONTENT: Final = 1 << 13
NAMED_MENU: Final = 1 << 14
NAMED_SIDE: Final = 1 << 15

TAGS: Final = {
    "header": BANNER | NAMED_HEADER,
    "footer": CONTENT_INFO | NAMED_FOOTER,
    "main": MAIN | NAMED_CONTENT,
    "nav": NAVIGATION | NAMED_MENU,
    "aside": ASIDE | NAMED_SIDE,
    "article": SECTION | NAMED_CONTENT,
    "form": FORM,
    "search": FORM,
    "li": LIST_ITEM,
    "p": PARAGRAPH,
    **dict.fromkeys(["section", "blockquote", "figure", "dialog"], SECTION),
    **dict.fromkeys(["label", "legend"], LABEL),
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], HEADING),
}
ROLES: Final = {
    "banner": TAGS["header"],
    "contentinfo": TAGS["footer"],
    "main": TAGS["main"],
    "complementary": TAGS["aside"],
    "article": TAGS["article"],
    "heading": HEADING,
    **dict.fromkeys(["region", "dialog", "alertdialog"], SECTION),
    **dict.fromkeys(["form", "search"], FORM),
    **dict.fromkeys(["navigation", "menu", "menubar", "tablist", "doc-toc"], TAGS["nav"]),
}
NAMES: Final = {
    NAMED_HEADER: re.compile(r"header|masthead|top.?(bar|nav|menu)|(?<![a-z])(head|hd|hdr|top)(?![a-z])"),
    NAMED_FOOTER: re.compile(r"foot(?!note|ball)|copyright|colophon|(?<![a-z])(ft|ftr|bottom)(?![a-z])"),
    NAMED_CONTENT: re.compile(r"content|(?<![a-z])(main|body|bd|middle)(?![a-z])"),
    NAMED_MENU: re.compile(r"nav(?!y)|menu|breadcrumb|pagination|(?<![a-z])(links|tabs|toc)(?![a-z])"),
    NAMED_SIDE: re.compile(r"side.?(bar|nav|menu|col)|(?<![a-z])(rail|aside)(?![a-z])"),
}
LONGEST_NAMES: Final = 200
SCOPES: Final = MAIN | NAVIGATION | ASIDE | SECTION
"""A `header` or `footer` inside one of these is that section's, and not the page's (HTML-AAM)."""


def marks_of(element: VisualNode, around: int) -> int:
    """Its own marks, given those of its ancestors."""
    marks = TAGS.get(element.tag, 0)
    if around & SCOPES:
        marks &= ~(BANNER | CONTENT_INFO)
    attributes = element.node.attributes
    if not attributes or element.tag in ("html", "body"):
        return marks
    if "role" in attributes:
        marks = ROLES.get(attributes["role"].strip().lower().partition(" ")[0], marks)
    if "id" in attributes:
        marks |= _named(attributes["id"][:LONGEST_NAMES])
    if "class" in attributes:
        marks |= _named(attributes["class"][:LONGEST_NAMES])
    return marks


@lru_cache(maxsize=4096)
def _named(names: str) -> int:
    names = names.lower()
    marks = sum([mark for mark, pattern in NAMES.items() if pattern.search(names)])
    return marks if marks == NAMED_CONTENT else marks & ~NAMED_CONTENT  # "footer-content", "main-menu"
