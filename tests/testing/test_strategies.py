import sys

import pytest
from hypothesis import Phase, given, settings

from layoutlite.testing import Document, Element, strategies


def test_a_failing_document_is_reported_as_a_line_of_html():
    @settings(phases=[Phase.generate, Phase.shrink])
    @given(strategies.documents())
    def nothing_floats(document):
        assert not any("float" in element.style for element in document.content.walk())

    with pytest.raises(AssertionError) as raised:
        nothing_floats()
    assert 'document=<!doctype html><div style="float: left"></div>,' in "".join(raised.value.__notes__)


@settings(max_examples=30)
@given(strategies.documents())
def test_every_declaration_is_understood_and_printing_adds_no_text(document):
    limit = sys.getrecursionlimit()
    page = document.render()
    assert sys.getrecursionlimit() == limit
    assert page.diagnostics == []
    written = [child for element in document.content.walk() for child in element.children if isinstance(child, str)]
    assert sorted("".join(node.text for node in page.nodes() if node.tag == "#text")) == sorted("".join(written))


def test_text_and_attributes_stay_text():
    (node,) = Document(Element("p", {}, ["<b>&amp;"], {"title": '"><i>'})).render().select("body *")
    assert (node.text, node.attributes["title"]) == ("<b>&amp;", '"><i>')


def test_an_unknown_feature_is_refused():
    with pytest.raises(ValueError, match="not 'floats'"):
        strategies.documents(["floats"])
