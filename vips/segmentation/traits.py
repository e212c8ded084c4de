"""What an element's markup and paint say about it, as bits.

A landmark's tag, its ARIA role and the usual class names for it set the same bit, so that what is known of
`<div id=footer>` carries over to `<footer>`.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from layoutlite import Style
from vips.segmentation.naming import by_word, words_in

HEADER: Final = 1 << 0
FOOTER: Final = 1 << 1
MENU: Final = 1 << 2
MAIN: Final = 1 << 3
ASIDE: Final = 1 << 4
SECTION: Final = 1 << 5
ITEM: Final = 1 << 6
LAYOUT: Final = 1 << 7
"""Named as a row, column or wrapper."""
LIST: Final = 1 << 8
TABLE: Final = 1 << 9
ROW: Final = 1 << 10
CELL: Final = 1 << 11
FORM: Final = 1 << 12
HEADING: Final = 1 << 13
PARAGRAPH: Final = 1 << 14
LINK: Final = 1 << 15
IMAGE: Final = 1 << 16
CONTROL: Final = 1 << 17
LOGO: Final = 1 << 18
DIALOG: Final = 1 << 19
RULE: Final = 1 << 20
FILLED: Final = 1 << 21
"""It has a background colour that shows, or a background image."""
FRAMED: Final = 1 << 22
"""It has a shadow, or borders on three sides or more."""
BORDER_TOP: Final = 1 << 23
BORDER_BOTTOM: Final = 1 << 24
BORDER_LEFT: Final = 1 << 25
BORDER_RIGHT: Final = 1 << 26

LANDMARKS: Final = HEADER | FOOTER | MENU | MAIN | ASIDE
BORDERS: Final = BORDER_TOP | BORDER_BOTTOM | BORDER_LEFT | BORDER_RIGHT
PAINTED: Final = FILLED | FRAMED | BORDERS

BY_TAG: Final = by_word(
    {
        HEADER: "header",
        FOOTER: "footer",
        MENU: "nav",
        MAIN: "main",
        ASIDE: "aside",
        SECTION: "section fieldset details",
        ITEM: "article li figure",
        LIST: "ul ol dl menu",
        TABLE: "table",
        ROW: "tr",
        CELL: "td th",
        FORM: "form search",
        HEADING: "h1 h2 h3 h4 h5 h6 hgroup dt legend caption summary",
        PARAGRAPH: "p pre blockquote",
        CONTROL: "input select textarea button",
        DIALOG: "dialog",
        RULE: "hr",
    }
)
BY_ROLE: Final = by_word(
    {
        HEADER: "banner",
        FOOTER: "contentinfo",
        MENU: "navigation menubar menu tablist",
        MAIN: "main",
        ASIDE: "complementary",
        SECTION: "region",
        ITEM: "article listitem figure",
        LIST: "list feed",
        FORM: "form search",
        HEADING: "heading",
        DIALOG: "dialog alertdialog",
    }
)
BY_NAME: Final = by_word(
    {
        HEADER: "header masthead hdr head topbar",
        FOOTER: "footer foot ftr colophon",
        MENU: "nav navigation navbar navi menu menubar topnav mainnav mainmenu subnav tabs breadcrumb breadcrumbs",
        MAIN: "main content contents maincontent body",
        ASIDE: "sidebar aside side rail",
        SECTION: "section module mod widget box block panel portlet",
        ITEM: "item card post entry article story teaser tile",
        LAYOUT: "wrapper wrap container page row col column columns cols grid layout",
        LIST: "list links",
        FORM: "search",
        LOGO: "logo brand",
        DIALOG: "cookie cookies consent gdpr modal popup dialog",
    }
)
RUN_TOGETHER: Final = re.compile("header|footer|menu|sidebar|cookie|nav(?![a-z])")
LONGEST_NAMES: Final = 200


def of_markup(tag: str, attributes: Mapping[str, str]) -> int:
    traits = BY_TAG.get(tag, 0)
    if not attributes or tag == "html" or tag == "body":  # their classes tell the state of the page
        return traits
    if tag == "a" and "href" in attributes:
        traits |= LINK
    if "role" in attributes:
        traits |= BY_ROLE.get(attributes["role"], 0)
    if "id" in attributes:
        traits |= _of_names(attributes["id"][:LONGEST_NAMES])
    if "class" in attributes:
        traits |= _of_names(attributes["class"][:LONGEST_NAMES])
    return traits


def of_paint(style: Style) -> int:
    """All but the background colour, which shows or not by what is behind it."""
    has_border = (
        style.border_top_width or style.border_bottom_width or style.border_left_width or style.border_right_width
    )
    if not (has_border or style.box_shadow or style.background_image):
        return 0
    sides = [
        side
        for side, width, colour in (
            (BORDER_TOP, style.border_top_width, style.border_top_color),
            (BORDER_BOTTOM, style.border_bottom_width, style.border_bottom_color),
            (BORDER_LEFT, style.border_left_width, style.border_left_color),
            (BORDER_RIGHT, style.border_right_width, style.border_right_color),
        )
        if width and colour.alpha
    ]
    is_framed = len(sides) > 2 or any(shadow.color.alpha for shadow in style.box_shadow)
    return sum(sides) | (FRAMED if is_framed else 0) | (FILLED if any(style.background_image) else 0)


@lru_cache(maxsize=4096)
def _of_names(names: str) -> int:
    traits = 0
    for word in words_in(names):
        traits |= BY_NAME.get(word, 0)
    for word in RUN_TOGETHER.findall(names.lower()):
        traits |= BY_NAME[word]
    return traits
