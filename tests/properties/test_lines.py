"""Lines stay in their container, and hold its text once."""

from hypothesis import given
from hypothesis import strategies as st

from layoutlite.testing import Element
from layoutlite.testing.strategies import TEXT, documents, keywords, pixels, styles, texts
from tests.properties.boxes import SLACK, content_box, div, overlap, render_content

FONT = {"font-size": pixels(8, 24), "font-weight": keywords("bold"), "letter-spacing": pixels(0, 3)}
LINES = {name: TEXT[name] for name in ("text-align", "text-indent")} | {"direction": keywords("rtl")}
spans = st.builds(lambda style, text: Element("span", style, [f" {text} "]), styles(FONT, max_size=2), texts())
floats = st.fixed_dictionaries({"float": keywords("left right"), "width": pixels(1, 80), "height": pixels(1, 60)})


@given(st.integers(60, 300), styles(LINES), st.lists(spans | floats.map(div), min_size=1, max_size=5))
def test_lines_that_can_break_anywhere_stay_in_their_container_and_off_its_floats(width, style, content):
    paragraph = render_content(div({"width": f"{width}px", "overflow-wrap": "anywhere", **style}, *content))
    room = content_box(paragraph)
    obstacles = [child.rect for child in paragraph.children if child.tag == "div"]
    for line in [rect for node in paragraph.walk() if node.tag == "#text" for rect in node.rects]:
        assert room.left - SLACK <= line.left <= line.right <= room.right + SLACK
        assert room.top <= line.top <= line.bottom <= room.bottom
        assert not any(overlap(line, obstacle) for obstacle in obstacles)


@given(documents(), st.integers(20, 400))
def test_text_is_neither_lost_nor_doubled(document, width):
    page = document.render(viewport=(width, 600))
    for node, dom in zip(page.nodes(), page.rendering.document.nodes, strict=True):
        if node.tag == "#text":
            laid_out = "".join(area.fragment.text for area in page.rendering.areas[dom])
            assert laid_out.replace(" ", "") == node.text.replace(" ", "")
