"""Telling a page's furniture from its content, by what the markup calls an element and where the layout puts it."""

import re
from functools import lru_cache
from typing import Final

from vips.analysis.content.outline import LABEL_SIZE, Outline, Part
from vips.segmentation.naming import by_word, words_in

HEADER: Final = "header"
"""Of the page, of an article or of a section: only its place tells."""
EXTRA: Final = "extra"
"""What goes with an article and is not of it: captions, bylines, teasers for others."""
FRAME: Final = "frame"
"""What a site puts around every page: menus, side bars, notices."""
COMMENTS: Final = "comments"
HIDDEN: Final = "hidden"
"""What a stylesheet that is missing would have hidden."""
PRECEDENCE: Final = ("", HEADER, EXTRA, FRAME, COMMENTS)

TAGS: Final = by_word(
    {HEADER: "header", EXTRA: "figcaption label form", FRAME: "nav aside footer dialog search button"}
)
ROLES: Final = by_word({
    EXTRA: "button tablist",
    FRAME: "navigation banner contentinfo complementary dialog alertdialog search menu menubar toolbar tooltip",
})  # fmt: skip
ITEM_PROPERTIES: Final = by_word({EXTRA: "author datePublished dateModified publisher caption", COMMENTS: "comment"})
WORDS: Final = by_word({
    HEADER: "header headline",
    EXTRA: """related relatedposts recommended recommendations recirc popular trending promo teaser cta social follow
        caption credit credits byline author authors bio meta metadata date dateline timestamp published tags tag
        categories gallery slideshow carousel aside widget banner print prev next previous rating likes feedback
        disclaimer btn button noscript nocontent pullquote""",
    FRAME: """nav navbar navigation menu submenu breadcrumb breadcrumbs crumbs sidebar rail footer foot masthead topbar
        toolbar cookie cookies consent gdpr modal popup popover tooltip dropdown login signin skip pagination pager
        ad ads adv advert adverts advertisement advertising adsense dfp sponsor sponsored outbrain taboola
        share shares sharing sharedaddy addthis newsletter subscribe subscription signup copyright editsection""",
    COMMENTS: "comment comments commentlist disqus replies respond",
})  # fmt: skip
"""What to leave out of a text. Those of `segmentation/traits.py` say what a box is, and weights are fitted to them."""
STATES: Final = frozenset({"has", "with", "no", "not", "is", "without", "show", "enable", "tag", "category", "format"})
"""What follows one of these in a name is the element's state or topic: `has-sidebar`, `tag-cookies`."""
BODY_NAME: Final = re.compile(r"(?i)(?:article|entry|post|story|blog|news)[-_]*(?:body|content|text)(?![-_]*[a-z])")
HIDING_CLASSES: Final = frozenset({
    "hidden", "hide", "d-none", "invisible", "is-hidden", "u-hidden", "offscreen", "sr-only", "show-for-sr",
    "visually-hidden", "visuallyhidden", "screen-reader-text", "element-invisible", "visible-xs", "mobile-only",
    "d-md-none", "d-lg-none", "md:hidden", "lg:hidden", "hidden-lg",
})  # fmt: skip
SHOWN_WHEN_WIDE: Final = re.compile(r"\b(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table)")
VERBATIM: Final = frozenset({"pre", "code", "blockquote"})
"""In these, a listing's `comment` or a quotation's `footer` is content."""

LONGEST_NAMES: Final = 500
LONGEST_MENU: Final = 300
"""In runs."""
FEWEST_ITEMS: Final = 3
"""That make a menu, or a list of teasers."""
MOSTLY: Final = 0.7
LARGEST_TEASER: Final = 700
SHORTEST_TITLE: Final = 20
SHORTEST_COLUMN: Final = 300.0
"""In pixels."""


def mark_furniture(outline: Outline) -> None:
    """Give each part its `kind`."""
    lacks_styles = any(diagnostic.kind == "missing-stylesheet" for diagnostic in outline.page.diagnostics)
    menus: set[str] = set()
    verbatim_until = 0
    for part in outline.parts.values():
        if part.start < verbatim_until:
            continue
        if part.parent is not None and part.tag != "body":
            is_hidden = lacks_styles and (_has_hiding_class(part) or _repeats_menu(outline, part, menus))
            part.kind = HIDDEN if is_hidden else _declared_kind(part) or part.kind
        if part.tag in VERBATIM:
            verbatim_until = part.end
        elif len(part.children) > 1:
            _mark_side_columns(part)
            _mark_teasers(outline, part)


def is_main(part: Part) -> bool:
    return part.tag == "main" or part.node.attributes.get("role") == "main"


def is_named_body(part: Part) -> bool:
    return part.node.attributes.get("itemprop") == "articleBody" or bool(BODY_NAME.search(_names(part)))


def is_links(part: Part) -> bool:
    return part.linked > MOSTLY * part.size


def _declared_kind(part: Part) -> str:
    attributes = part.node.attributes
    if part.tag == "button" and (part.heading is not None or part.size > LABEL_SIZE):
        return ""  # a question that opens its answer
    if not attributes:
        return TAGS.get(part.tag, "")
    if is_main(part) or attributes.get("itemprop") == "articleBody":
        return ""
    if part.node.computed.position == "fixed":
        return FRAME
    declared = (
        TAGS.get(part.tag)
        or ROLES.get(attributes.get("role", ""))
        or ITEM_PROPERTIES.get(attributes.get("itemprop", ""), "")
    )
    kind = max(declared, _kind_of_names(_names(part)), key=PRECEDENCE.index)
    # A table's column of dates or authors is data.
    return "" if kind in (EXTRA, HEADER) and part.tag in ("td", "th", "tr", "thead") else kind


def _names(part: Part) -> str:
    """Its classes and its id; but the id of a heading or a section is made of its title."""
    attributes = part.node.attributes
    names = attributes.get("class", "")
    if "id" in attributes and part.heading is None and part.tag not in ("section", "dt"):
        names = f"{names} {attributes['id']}"
    return names[:LONGEST_NAMES]


@lru_cache(maxsize=4096)
def _kind_of_names(names: str) -> str:
    kinds = [""]
    for name in names.split():
        if "[" in name or ":" in name:  # a utility class, such as `top-[var(--nav-height)]`
            continue
        words = words_in(name)
        for place, word in enumerate(words, 1):
            if word in STATES and place < len(words):
                break
            kinds.append(WORDS.get(word, ""))
    return max(kinds, key=PRECEDENCE.index)


def _has_hiding_class(part: Part) -> bool:
    classes = part.node.attributes.get("class", "")
    return not HIDING_CLASSES.isdisjoint(classes.split()) and not SHOWN_WHEN_WIDE.search(classes)


def _repeats_menu(outline: Outline, part: Part, menus: set[str]) -> bool:
    """Whether it is a second copy, such as the one for small screens. A first one is added to `menus`."""
    if len(part.children) < FEWEST_ITEMS or not is_links(part) or part.end - part.start > LONGEST_MENU:
        return False
    labels = "".join(outline.text_of(part).split())
    is_repeat = labels in menus
    menus.add(labels)
    return is_repeat and part.tag != "tr"


def _mark_side_columns(parent: Part) -> None:
    """Tall columns beside one that is over twice as wide and has more to say."""
    largest = max(parent.children, key=lambda child: child.size - child.linked)
    wide = largest.node.rect
    if wide is None or wide.height < SHORTEST_COLUMN:
        return
    for child in parent.children:
        rect = child.node.rect if child.block is child else None
        if rect is not None and rect.height >= SHORTEST_COLUMN and 2 * rect.width < wide.width:
            is_beside = rect.right <= wide.x + 1 or rect.x >= wide.right - 1
            if is_beside and rect.y < wide.bottom and wide.y < rect.bottom:
                child.kind = FRAME


def _mark_teasers(outline: Outline, parent: Part) -> None:
    """Cards that fill their parent, each with a linked title and a line or two."""
    if len(parent.children) >= FEWEST_ITEMS:
        cards = [child for child in parent.children if _is_teaser(outline, child)]
        if len(cards) >= FEWEST_ITEMS and sum([card.size for card in cards]) > MOSTLY * parent.size:
            for card in cards:
                card.kind = card.kind or EXTRA


def _is_teaser(outline: Outline, card: Part) -> bool:
    if card.size > LARGEST_TEASER or not card.linked or card.tag in ("p", "tr") or card.block is not card:
        return False
    for part in outline.part_of[card.start : card.end]:
        block = part.block
        if part.in_link and (part.heading or (block is not card and block.linked == block.size > SHORTEST_TITLE)):
            return True
    return False
