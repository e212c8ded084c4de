"""Finding the element that holds a page's article, if it has one."""

import re
from itertools import accumulate
from typing import Final

from layoutlite import Page
from vips.analysis.content.furniture import COMMENTS, EXTRA, FRAME, HEADER, HIDDEN, is_named_body
from vips.analysis.content.outline import IDEOGRAPHS, LABEL_SIZE, LABEL_WORTH, Outline, Part

PUNCTUATION: Final = r"!-/:-@{-~\u2010-\u2027\u3000-\u303f\uff01-\uff0f\uff5c"
TITLE_WORD: Final = re.compile(rf"[{IDEOGRAPHS}]|[^\s{IDEOGRAPHS}{PUNCTUATION}]+")
LARGEST_HEADLINE: Final = 400
LEAST_LIKENESS: Final = 0.3
"""The share of their words that a headline and the title have in common; an `h1` is given as much again."""

DECAY: Final = 0.6
"""What prose is worth to each further level of elements around it."""
NO_LEVEL: Final = frozenset({"p", "ul", "ol", "dl", "blockquote", "tr", "tbody"})
TRUST: Final = {"": 1.0, HEADER: 0.6, EXTRA: 0.6, FRAME: 0.4, HIDDEN: 0.4, COMMENTS: 0.15}
"""What prose is worth inside furniture, which may be misnamed. Its tag misleads less often than its classes."""
NAMED_BODY: Final = 1.5
ABOVE_HEADLINE: Final = 0.4
FAR_BELOW_HEADLINE: Final = 0.3
NEAR: Final = 1500.0
"""With this much text between the headline and an element, its worth is halfway to that of one far below."""

SHORT_ARTICLE: Final = 250.0
LONG_ARTICLE: Final = 1500.0
LEAST_PROSE: Final = 0.33
"""The share of an article's text that is prose."""
SITE_ROOT: Final = re.compile(r"https?://[^/?#]+/?(?:(?:index|default|home)\.[a-z]+)?")
DOMINANT: Final = 0.6
"""The share of a page's content that makes an article of a short text, if nothing else says that it is one."""


def find_headline(outline: Outline) -> Part | None:
    """The heading that is most like the page's title, or else its first `h1` of several words."""
    title = set(TITLE_WORD.findall(outline.page.title[:LARGEST_HEADLINE].lower()))
    best, best_likeness = None, 0.0
    for part in outline.parts.values():
        if part.heading is part and part.size < LARGEST_HEADLINE:
            words = set(TITLE_WORD.findall(outline.text_of(part).lower()))
            shared = len(words & title) / (len(words | title) or 1)
            likeness = shared if shared > LEAST_LIKENESS else 0.0
            if part.tag == "h1" and (likeness or len(words) > 2):
                likeness += LEAST_LIKENESS
            if likeness > best_likeness:
                best, best_likeness = part, likeness
    return best


def find_article(outline: Outline, headline: Part | None) -> Part | None:
    """The article's body. None on a front page, a product's page or the like, where no text stands out."""
    _weigh(outline)
    body = _with_other_sections(_densest(outline, headline), headline)
    return body if _stands_out(outline, body, headline) else None


def _weigh(outline: Outline) -> None:
    for paragraph in outline.paragraphs:
        paragraph.part.prose += paragraph.prose
        paragraph.part.density = paragraph.part.prose
    for part in reversed(outline.parts.values()):
        parent = part.parent
        if parent is not None and not part.kind:
            is_level = part.size < parent.size and part.tag not in NO_LEVEL and not outline.is_one_paragraph(part)
            parent.prose += part.prose
            parent.density += part.density * (DECAY if is_level else 1.0)


def _densest(outline: Outline, headline: Part | None) -> Part:
    """The element with the most prose close beneath it, given its name and where it stands."""
    amounts = [LABEL_WORTH * paragraph.size + paragraph.prose for paragraph in outline.paragraphs]
    text_before = dict(zip(outline.paragraphs, accumulate(amounts, initial=0.0), strict=False))
    trust: dict[Part | None, float] = {None: 1.0}
    best, best_worth = outline.root, 0.0
    for part in outline.parts.values():
        trust[part] = min(trust[part.parent], _trust(part, headline))
        worth = part.density * trust[part]
        if not worth or worth * NAMED_BODY < best_worth:
            continue
        if is_named_body(part):
            worth *= NAMED_BODY
        if headline is not None and part.end <= headline.start:
            worth *= ABOVE_HEADLINE
        elif headline is not None and part.start > headline.end:
            between = text_before[outline.paragraph_of[part.start]] - text_before[outline.paragraph_of[headline.end]]
            worth *= FAR_BELOW_HEADLINE + (1 - FAR_BELOW_HEADLINE) * NEAR / (NEAR + between)
        if worth >= best_worth:
            best, best_worth = part, worth
    return best


def _trust(part: Part, headline: Part | None) -> float:
    if part.holds(headline):
        return 1.0
    return TRUST[COMMENTS] if part.tag in ("aside", "footer", "nav") else TRUST[part.kind]


def _with_other_sections(core: Part, headline: Part | None) -> Part:
    """The element around all of an article that is cut into sections. It goes no further out than the headline."""
    body = part = core
    while (parent := part.parent) is not None and not (part.tag == "article" and part.prose > 2 * SHORT_ARTICLE):
        if part.kind and not part.holds(headline) and part.size > 1.2 * core.size:
            break
        if any(_is_twin(child, part) for child in parent.children) or (not part.kind and _adds_prose(parent, body)):
            body = parent
        if parent.holds(headline):
            break
        part = parent
    return body


def _is_twin(one: Part, other: Part) -> bool:
    """Another section of prose with the same markup."""
    if one is other or one.tag != other.tag or one.prose <= LABEL_SIZE or one.linked > 0.4 * one.size:
        return False
    classes = one.node.attributes.get("class", "")
    return classes == other.node.attributes.get("class", "") and (bool(classes) or one.tag in ("p", "section"))


def _adds_prose(outer: Part, body: Part) -> bool:
    """Half as much again, and little else."""
    return 2 * (outer.prose - body.prose) > max(body.prose, outer.size - body.size) and not is_named_body(body)


def _stands_out(outline: Outline, body: Part, headline: Part | None) -> bool:
    is_front_page = _is_front_page(outline.page)
    if is_declared_article(outline.page):
        return body.prose > (LONG_ARTICLE if is_front_page else 2 * LABEL_SIZE)
    if is_front_page or "product" in _open_graph(outline.page, "type"):
        return False
    if body.prose < LEAST_PROSE * body.size and not is_named_body(body):
        return False
    if body.prose >= LONG_ARTICLE or (headline is not None and is_named_body(body)):
        return True
    if body.prose < SHORT_ARTICLE or _fills_furniture(body, headline):
        return False
    element = next((node for node in (body.node, *body.node.ancestors()) if node.tag == "article"), None)
    if element is not None and outline.parts[element].holds(headline):
        return True
    return body.size - body.linked > DOMINANT * _unlinked_content(outline.root, body)


def _unlinked_content(part: Part, body: Part) -> int:
    """The amount of text that is neither a link nor in the site's frame."""
    if part.kind in (FRAME, COMMENTS, HIDDEN) and not part.holds(body) and not body.holds(part):
        return 0
    own = part.size - part.linked - sum([child.size - child.linked for child in part.children])
    return own + sum([_unlinked_content(child, body) for child in part.children])


def is_declared_article(page: Page) -> bool:
    return "article" in _open_graph(page, "type").lower()


def _open_graph(page: Page, name: str) -> str:
    """What the page tells social networks about itself."""
    for section in page.root.children:
        for node in section.children:
            if node.tag == "meta" and node.attributes.get("property") == f"og:{name}":
                return node.attributes.get("content", "")
    return ""


def _is_front_page(page: Page) -> bool:
    address = page.url if page.url and page.url.startswith("http") else _open_graph(page, "url")
    return SITE_ROOT.fullmatch(address) is not None


def _fills_furniture(part: Part, headline: Part | None) -> bool:
    """As the small print of a footer does. A wrapper that is much larger may be misnamed."""
    outer: Part | None = part
    while outer is not None and outer.size < 4 * part.size:
        if outer.kind == FRAME and not outer.holds(headline):
            return True
        outer = outer.parent
    return False
