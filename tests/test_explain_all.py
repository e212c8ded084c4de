import pytest

from tests.support import render_body

STYLE = """<style>
  html { color: inherit; margin: inherit }
  div { font: italic 20px serif; margin-inline-start: 3px; border: 1px solid !important; width: 50% }
  p { width: inherit; font-style: initial; color: unset; display: revert; float: unset; height: inherit }
  b { all: unset }
</style>"""


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_explaining_all_properties_equals_explaining_each(direction):
    page = render_body(f"{STYLE}<div dir={direction} style='color: red'><p>a <b>b</b></p></div>")
    for node in page.nodes():
        each = {name: node.explain(name) for name in node.style}
        assert node.explain_all() == {name: found for name, found in each.items() if found is not None}
    assert page.select("p")[0].explain_all()["width"].inherited_from is page.select("div")[0]
