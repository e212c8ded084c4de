"""What a reader sees of a page, as a list of texts and images."""

from typing import Final, NamedTuple

from PIL import Image

from layoutlite import Gap, Node, Page, Rect, read_runs
from vips.views.standalone import data_url

IMAGE_TAGS: Final = frozenset({"img", "svg", "video"})
LARGEST_ICON: Final = 40
THINNEST_IMAGE: Final = 12
LARGEST_IMAGE: Final = (800, 2400)
"""A larger one is scaled down to fit."""
LEAST_SCALE: Final = 0.01
LONGEST_LABEL: Final = 60
"""A longer description tells what a photograph shows, and not where its link leads."""


class Picture(NamedTuple):
    url: str
    width: int
    height: int


class Piece(NamedTuple):
    """A text, or an image and its description."""

    node: Node
    rank: int
    """Its place among the page's pieces."""
    text: str
    gap: int
    """What parts it from the piece before."""
    picture: Picture | None = None

    @property
    def is_figure(self) -> bool:
        """An image too tall to stand in a line of text."""
        return self.picture is not None and self.picture.height > LARGEST_ICON


def read_pieces(page: Page, images: bool) -> dict[Node, Piece]:
    """In document order. An icon, or an image that is left out, gives its description if a link has no other text."""
    runs = {run.node: run for run in read_runs([page.root])}
    filled: set[Node] = set()
    for node in runs:
        _mark_with_ancestors(node, filled)
    pieces: dict[Node, Piece] = {}
    for node in page.root.walk():
        if node in runs:
            pieces[node] = Piece(node, len(pieces), runs[node].text, runs[node].gap)
        elif node.tag in IMAGE_TAGS and (rect := node.visible_rect) is not None and node not in filled:
            picture = _picture(page, node, node.rect or rect) if images else None
            link = next((outer for outer in node.ancestors() if outer.tag == "a" and outer not in filled), None)
            description = _description(node) or (_description(link) if link else "")
            if picture or (link and 0 < len(description) <= LONGEST_LABEL):
                pieces[node] = Piece(node, len(pieces), description, Gap.SPACE, picture)
                _mark_with_ancestors(node, filled)
    return pieces


def _mark_with_ancestors(node: Node | None, marked: set[Node]) -> None:
    while node is not None and node not in marked:
        marked.add(node)
        node = node.parent


def _description(node: Node) -> str:
    attributes = node.attributes
    return " ".join((attributes.get("alt") or attributes.get("aria-label") or attributes.get("title", "")).split())


def _picture(page: Page, node: Node, rect: Rect) -> Picture | None:
    if max(rect.width, rect.height) <= LARGEST_ICON or min(rect.width, rect.height) < THINNEST_IMAGE:
        return None
    scale = min(1.0, LARGEST_IMAGE[0] / rect.width, LARGEST_IMAGE[1] / rect.height)
    image = page.paint_image(node, scale) if scale >= LEAST_SCALE else None
    if image is None or image.getcolors(1):  # one colour is a spacer or a placeholder
        return None
    flat = Image.new("RGB", image.size, _colour_behind(node))
    flat.paste(image, mask=image)
    return Picture(data_url(flat), *image.size)


def _colour_behind(node: Node) -> tuple[int, int, int]:
    """A transparent logo is only legible on the colour that it was made for."""
    for outer in (node, *node.ancestors()):
        colour = outer.computed.background_color
        if colour.alpha > 0.5:
            return round(colour.red), round(colour.green), round(colour.blue)
    return 255, 255, 255
