"""What holds of the blocks of any page."""

from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import vips
from tests.support import render_body

STYLES = [
    "",
    "margin: 20px",
    "padding: 10px; background: silver",
    "border: 1px solid; width: 300px",
    "float: left; width: 200px",
    "display: flex; gap: 10px",
    "font-size: 24px",
    "position: absolute; top: 40px; left: 90px",
    "position: fixed; bottom: 0; background: gray",
    "visibility: hidden",
]
CONTENT = [
    "<p>Some <b>words</b> and a <a href=/>link</a></p>",
    "<h2>A heading</h2>",
    "<ul><li><a href=/a>One</a><li><a href=/b>Two</a></ul>",
    "<table><tr><td bgcolor=red>a<td>b</table>",
    "<form><input></form>",
    "<hr>",
]
TAGS = ["div", "section", "nav", "footer"]


def box(tag, style, children):
    """`<WRAP>` marks where a wrapper would change nothing."""
    inner = "".join(children)
    return f"<{tag} style='{style}'>{inner if 'flex' in style else f'<WRAP>{inner}</WRAP>'}</{tag}>"


BOXES = st.recursive(
    st.sampled_from(CONTENT),
    lambda inner: st.builds(box, st.sampled_from(TAGS), st.sampled_from(STYLES), st.lists(inner, max_size=4)),
    max_leaves=14,
)
PAGES = st.lists(BOXES, min_size=1, max_size=4).map(lambda boxes: f"<WRAP>{''.join(boxes)}</WRAP>")
QUICK = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def unwrapped(html):
    return render_body(html.replace("<WRAP>", "").replace("</WRAP>", ""))


def content(nodes):
    inner = [node for outer in nodes for node in outer.walk() if node.visible]
    return [node.xpath for node in inner if node.is_replaced or (node.tag == "#text" and node.text.strip())]


@pytest.mark.parametrize("rules", ["default", "published"])
@QUICK
@given(html=PAGES)
def test_leaves_partition_the_content_and_a_higher_pdoc_refines_a_lower(rules, html):
    page = unwrapped(html)
    levels = [[content(leaf.nodes) for leaf in vips.segment(page, pdoc, rules=rules).leaves()] for pdoc in (1, 5, 10)]
    for leaves in levels:
        assert sorted(xpath for leaf in leaves for xpath in leaf) == sorted(content([page.revealed().root]))
    for coarse, fine in pairwise(levels):
        assert all(any(set(leaf) <= set(outer) for outer in coarse) for leaf in fine)


@pytest.mark.parametrize("rules", ["default", "published"])
@QUICK
@given(html=PAGES)
def test_the_doc_never_falls_and_a_block_holds_its_children(rules, html):
    for block in vips.segment(unwrapped(html), 10, rules=rules).walk():
        assert len(block.children) != 1
        assert all(block.doc <= child.doc <= 10 for child in block.children)
        assert all(block.rect.contains(child.rect) for child in block.children if child.rect.area)


@QUICK
@given(html=PAGES)
def test_a_wrapper_that_changes_nothing_visible_changes_no_block(html):
    pages = unwrapped(html), render_body(html.replace("WRAP>", "div>"))
    before, after = [[node.visible_rect for node in page.nodes() if node.tag != "div"] for page in pages]
    assume(before == after)  # margins collapse through a wrapper, which can move a float
    plain, wrapped = [
        [(block.id, block.doc, block.rect, block.text) for block in vips.segment(page, 10).walk()] for page in pages
    ]
    assert wrapped == plain


@pytest.mark.parametrize("rules", ["default", "published"])
def test_the_deepest_page_is_segmented_to_the_end(rules):
    root = vips.segment(render_body("<section><p>a</p>" * 600), 10, rules=rules)
    assert len(list(root.leaves())) == 600
