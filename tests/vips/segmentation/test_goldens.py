"""The whole pages of the corpus give the blocks that stand beside them."""

import pytest

from tests.vips.segmentation.goldens import PAGES, dump, golden_of


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_page_gives_its_expected_blocks(path):
    assert dump(path) == golden_of(path).read_text(encoding="utf-8")
