"""Every page of the corpus is laid out as the reference browser laid it out."""

import pytest

import layoutlite
from tests.reference.compare import differences
from tests.reference.recording import load
from tests.support import CORPUS


@pytest.mark.parametrize("path", sorted(CORPUS.glob("*/*.html")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_page_agrees_with_the_browser(path):
    assert differences(layoutlite.render_file(path), load(path)) == []
