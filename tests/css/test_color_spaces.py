import re

import pytest

from tests.support import render_body

SPACES = [
    "srgb",
    "srgb-linear",
    "display-p3",
    "a98-rgb",
    "prophoto-rgb",
    "rec2020",
    "lab",
    "oklab",
    "xyz",
    "xyz-d50",
    "hsl",
    "hwb",
    "lch",
    "oklch",
]


@pytest.mark.parametrize("space", SPACES)
def test_a_colour_comes_back_from_each_space(space):
    mixed = f"color-mix(in {space}, #336699, #336699)"
    (node,) = render_body(f"<p style='color: rgb(from {mixed} r g b)'>").select("p")
    channels = [float(number) for number in re.findall(r"[\d.]+", node.style["color"])]
    assert channels == pytest.approx([0.2, 0.4, 0.6], abs=0.002)
