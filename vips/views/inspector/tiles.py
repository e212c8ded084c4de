"""The page's picture, in tiles that a browser decodes as they come into sight."""

from typing import Final

from layoutlite import Page
from vips.views.standalone import data_url

TILE_HEIGHT: Final = 1024
"""In the tile's own pixels."""
WIDEST: Final = 8192
MOST_PIXELS: Final = 64_000_000
"""A larger page is painted at half the scale, or a quarter, and so on."""


def picture_data(page: Page) -> dict[str, object]:
    width, height = page.picture().size
    width, scale = min(width, WIDEST), 1.0
    while width * height * scale * scale > MOST_PIXELS:
        scale /= 2
    step = round(TILE_HEIGHT / scale)
    regions = [(0, top, width, min(step, height - top)) for top in range(0, height, step)]
    tiles = [[region, data_url(page.paint(region, scale))] for region in regions]
    return {
        "width": width,
        "height": height,
        "windowWidth": min(page.viewport[0], width),
        "scale": scale,
        "tiles": tiles,
    }
