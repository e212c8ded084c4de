"""The links of one page, each with the block that it stands in."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from layoutlite import Node, Page, Rect
from layoutlite.garbage import collection_paused
from vips.analysis.links.domains import registrable_domain
from vips.analysis.links.urls import link_target
from vips.analysis.places import Choice, Places, region_of
from vips.block import Block, segment


@dataclass(frozen=True, slots=True)
class Link:
    """A link to another page. One that a reader cannot see has no rectangle, block, role or region."""

    url: str
    domain: str | None
    """None for a link to a file, or to a path on a page without an address."""
    node: Node
    rect: Rect | None
    block: Block | None

    @property
    def text(self) -> str:
        """Its visible text; else its label, the alternative text of its images, its hidden text, or its title."""
        node = self.node
        text = node.text.strip() or node.attributes.get("aria-label") or _unseen_text(node)
        return " ".join(text.split() or node.attributes.get("title", "").split())

    @property
    def role(self) -> str | None:
        return self.block.role if self.block else None

    @property
    def region(self) -> str | None:
        return region_of(self.block) if self.block else None

    def as_dict(self) -> dict[str, object]:
        return {
            "url": self.url,
            "text": self.text,
            "domain": self.domain,
            "rel": self.node.attributes.get("rel", "").lower().split(),
            "rect": self.rect and self.rect.as_dict(),
            "block": self.block and self.block.id,
            "role": self.role,
            "region": self.region,
        }


@collection_paused()
def links(
    page: Page, root: Block | None = None, *, roles: str | Collection[str] = (), regions: str | Collection[str] = ()
) -> list[Link]:
    """The links to other pages, in document order.

    :param root: the page's blocks, if it is segmented already.
    :param roles: with `regions`, take only the links in such blocks, and so none that is hidden.
    """
    page, choice = page.revealed(), Choice(roles, regions)
    places = Places(root or segment(page))
    images = _mapped_images(page)
    found = []
    for node in page.nodes():
        if node.tag in ("a", "area") and (url := link_target(node, page)):
            rect, block = _place(node if node.tag == "a" else _image_of(node, images), places)
            if choice.takes(block):
                found.append(Link(url, registrable_domain(url), node, rect, block))
    return found


def count_domains(links: Iterable[Link]) -> list[tuple[str, int]]:
    """Each domain with the number of links to it: the most linked first, and equals by name."""
    return ranked(Counter(link.domain for link in links if link.domain))


def ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _place(link: Node | None, places: Places) -> tuple[Rect | None, Block | None]:
    """A link around floats has no size but theirs, and one around several blocks stands in the first."""
    if link is None or (link.rect is None and link.computed.display != "contents"):
        return None, None
    if link.visible and (leaf := places.leaf_of(link)):
        return link.rect, leaf
    seen = {node: rect for node in link.walk() if (rect := node.visible_rect)}
    if not seen:
        return None, None
    leaf = next(filter(None, map(places.leaf_of, seen)), None)
    rect = (link.visible and link.rect) or Rect.around(list(seen.values()))
    return rect, leaf or places.leaf_at(rect)


def _mapped_images(page: Page) -> dict[str, Node]:
    images = [node for node in page.nodes() if node.tag == "img" and "usemap" in node.attributes]
    return {image.attributes["usemap"].partition("#")[2]: image for image in reversed(images)}


def _image_of(area: Node, images: dict[str, Node]) -> Node | None:
    names = (outer.attributes.get(key) for outer in area.ancestors() if outer.tag == "map" for key in ("name", "id"))
    return next((images[name] for name in names if name in images), None)


def _unseen_text(link: Node) -> str:
    nodes = list(link.walk())
    alternative = " ".join(node.attributes["alt"] for node in nodes if "alt" in node.attributes).strip()
    return alternative or "".join(node.text for node in nodes if node.tag == "#text" and not _is_code(node.parent))


def _is_code(element: Node | None) -> bool:
    return element is not None and element.tag in ("script", "style")
