"""What the inspector embeds. tests/browser/ tests what it does."""

import json
import re

import pytest

import vips
from tests.support import render_body
from vips.views.inspector import tiles


def embedded(page, **options):
    return json.loads(re.search(r'<script id="data".*?>(.*?)</script>', vips.inspect(page, **options))[1])


def test_it_says_what_made_it():
    about = embedded(render_body("<p>a", viewport=(300, 200)), pdoc=3, rules="published")["about"]
    assert (about["format"], about["pdoc"], about["rules"]) == ("vips-inspector", 3, "published")
    assert about["rendering"] == json.loads(json.dumps(render_body("", viewport=(300, 200)).summary()["rendering"]))


def test_elements_that_share_a_style_keep_their_own_sizes():
    data = embedded(render_body("<style>p { height: auto }</style><p>a</p><p>a<br>b</p>", viewport=(300, 200)))
    first, second = [row[-1] for row in data["nodes"] if row[1] == "p"]
    assert first[:2] == second[:2]
    sizes = [dict(data["values"][number][:2] for number in data["valueLists"][style[2]]) for style in (first, second)]
    assert [size["height"] for size in sizes] == ["18px", "36px"]


def test_a_huge_page_is_painted_smaller(monkeypatch):
    monkeypatch.setattr(tiles, "MOST_PIXELS", 1_000_000)
    picture = embedded(render_body("<div style='height: 30000px'>a</div>", viewport=(300, 200)))["picture"]
    assert picture["scale"] == 0.25
    assert [region[1] for region, _ in picture["tiles"]] == list(range(0, 30000, 4096))


@pytest.mark.parametrize("write", [vips.inspect, vips.reflow])
@pytest.mark.parametrize("html", ["", "<div>a" * 600, "<p title='\ud800'>\ud800\x00"], ids=["empty", "deep", "odd"])
def test_any_page_gives_a_file_that_allows_no_request(write, html):
    assert b"default-src 'none'" in write(render_body(html, viewport=(300, 200))).encode()


def test_a_pdoc_out_of_range_is_refused():
    with pytest.raises(ValueError, match="pdoc"):
        vips.inspect(render_body("a"), pdoc=11)
