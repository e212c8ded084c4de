import gc
import subprocess
import sys
import weakref

import pytest

import layoutlite
import vips
from layoutlite import garbage
from tests.support import CORPUS

PAGES = sorted(CORPUS.rglob("*.html"))


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def use(path):
    page = layoutlite.render_file(path)
    root = vips.segment(page)
    boxes = [(node.rect, node.style["color"], node.xpath) for node in page.nodes()]
    blocks = [(block.text, block.role, block.region, block.separators) for block in root.walk()]
    return boxes, blocks, page.node_at(9, 9), vips.main_text(page), vips.terms(page, root), vips.links(page, root)


def test_pages_leave_nothing_for_the_collector(no_collector):
    for path in PAGES:
        use(path)  # imports and caches leave cycles of their own, once
    gc.collect()
    for path in PAGES:
        use(path)
    assert PAGES
    assert gc.collect() == 0


@pytest.mark.parametrize(
    "view",
    [
        lambda page: page.picture().png(),
        lambda page: vips.picture(vips.segment(page)).png(),
        lambda page: vips.markdown(vips.main_content(page)),
        vips.inspect,
        vips.page_record,
        vips.reflow,
    ],
    ids=["paint", "picture", "markdown", "inspect", "record", "reflow"],
)
@pytest.mark.parametrize("name", ["gazette", "shop"])
def test_no_view_keeps_its_page_in_a_cycle(view, name, no_collector):
    page = layoutlite.render_file(CORPUS / "pages" / f"{name}.html")
    view(page)
    loader = weakref.ref(page.renderer.loader)
    del page
    assert loader() is None


def test_a_node_outlives_its_page():
    first, second = layoutlite.render("<div><p>a<p>b</div><iframe srcdoc='<i>c'></iframe>").select("p")
    assert first.parent is second.parent
    assert first.parent.children == [first, second]
    frame = first.parent.parent.children[1]
    assert frame.children[0].parent is frame
    assert frame.text == "c"


def test_styles_outlive_their_node():
    html = """<style>@property --size { syntax: "<length>"; inherits: true; initial-value: 0px }
        p { --size: 2em; --name: ATTR(id); --both: var(--size) var(--name); width: 100px; margin: auto }</style>
        <body style="width: 300px"><p id=one>a<p id=two>b"""
    assert layoutlite.render(html).select("p")[0].style["margin-left"] == "100px"
    assert layoutlite.render(html).select("p")[1].computed.custom_properties.get("--both") == '32px "two"'


def test_a_block_outlives_its_root():
    leaf = next(vips.segment(layoutlite.render_file(CORPUS / "pages" / "gazette.html")).leaves())
    assert leaf.parent.children[0] is leaf
    assert [block.id for block in leaf.parent.children][:2] == ["VB1", "VB2"]


class Cycle:
    def __init__(self):
        self.itself = self


def test_the_programs_young_garbage_is_not_promoted():
    cycle = weakref.ref(Cycle())
    layoutlite.render("<p>a")
    assert cycle() is None


def test_the_programs_old_garbage_is_collected_once_the_heap_has_doubled(monkeypatch):
    monkeypatch.setattr(garbage, "_SPARE_BLOCKS", 0)
    monkeypatch.setattr(garbage, "_BLOCKS_COUNTED_A_PAUSE", 10**9)
    monkeypatch.setattr(garbage, "_old", garbage._OldGeneration())
    layoutlite.render("<p>a")
    holder = Cycle()
    holder.ballast = [object() for _ in range(2 * garbage._old._blocks_in_use)]
    gc.collect()
    holder = weakref.ref(holder)
    layoutlite.render("<p>a")
    assert holder() is None


def test_pages_in_the_programs_cycles_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(garbage, "_old", garbage._OldGeneration())
    pages = weakref.WeakSet()
    for _ in range(100):
        holder = Cycle()
        holder.page = layoutlite.render("<p>a")
        pages.add(holder.page)
    assert len(pages) < 25


def test_what_the_program_froze_stays_frozen(monkeypatch):
    monkeypatch.setattr(garbage, "_old", garbage._OldGeneration())
    gc.freeze()
    try:
        layoutlite.render("<p>a")
        assert gc.get_freeze_count() > 1000
    finally:
        gc.unfreeze()


def test_a_page_that_outlives_the_modules_is_freed_quietly():
    code = """import sys, layoutlite, vips
page = layoutlite.render("<div><template shadowrootmode=open><p>a</template></div>")
kept = vips.segment(page), vips.main_content(page)
for module in [module for name, module in sys.modules.items() if name.startswith(("layoutlite.", "vips."))]:
    vars(module).update({name: None for name in vars(module) if not name.startswith("__")})  # as at exit
del page, kept"""
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ended.stderr == ""
