import pytest

import vips
from tests.support import render_body
from vips.analysis.features import FEATURE_NAMES

LINKS = "<a href=a>One</a> <a href=b>Two more</a>"
STACKED = "<a href=a>One</a><br><a href=b>Two more</a>"


def features(html):
    return vips.segment(render_body(html)).features


def test_links_controls_and_characters_are_counted():
    found = features(f"<p>Go to {LINKS} <a name=x>or</a> <input> <button><b>Go</b> on</button> <input type=hidden>")
    assert (found.links, found.controls, found.link_characters) == (2, 2, 10)
    assert features(f"<p>Go to {LINKS}").characters == 14


@pytest.mark.parametrize(
    ("html", "alignment"),
    [
        (LINKS, "horizontal"),
        (STACKED, "vertical"),
        (f"<div dir=rtl>{STACKED}</div>", "vertical"),
        (f"<div align=right>{STACKED}</div>", "undefined"),
        (f"{LINKS}<br>{LINKS}", "undefined"),
        ("<a href=a>One</a>", "undefined"),
    ],
)
def test_alignment(html, alignment):
    assert features(html).alignment == alignment


def test_image_share_is_of_the_blocks_own_area():
    root = vips.segment(render_body("<img src=a width=300 height=100><p>Caption"))
    assert root.features.image_share == pytest.approx(30_000 / root.rect.area, abs=1e-4)


def test_a_block_is_dividable_if_it_has_children():
    root = vips.segment(render_body("<h1>One</h1><p>Two</p><hr><p>Three</p>"), pdoc=10)
    assert root.features.dividable
    assert not any(leaf.features.dividable for leaf in root.leaves())


@pytest.mark.parametrize(
    ("html", "role"),
    [
        (f"{LINKS} <input>", "interaction"),
        (LINKS, "navigation"),
        (f"{LINKS} and some words", "information"),
        (f"{LINKS}<br>{LINKS}", None),
        ("<a href=a>One</a>", None),
    ],
)
def test_the_published_role(html, role):
    assert features(html).published_role() == role


def test_a_linked_picture_is_information_by_its_image_share():
    picture = vips.Features(1, 0, 5, 5, "undefined", 0.7, False)
    assert picture.published_role() == "information"
    assert picture.published_role(vips.RoleThresholds(image_share=0.8)) is None


def test_features_as_numbers():
    numbers = features(LINKS).as_dict()
    assert tuple(numbers) == FEATURE_NAMES
    assert (numbers["links"], numbers["link_share"], numbers["horizontal"], numbers["vertical"]) == (2, 1, 1, 0)
