"""Each fuzzing target, briefly, on random bytes and on its own seeds."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.targets import TARGETS, seeds


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=25)
@given(data=st.data())
def test_target_finds_no_fault(name, data):
    target = TARGETS[name]
    seed = data.draw(st.sampled_from(seeds(target)))
    cut = data.draw(st.integers(0, min(len(seed), 200)))
    target(seed[:cut] + data.draw(st.binary(max_size=100)) + seed[cut:] * (name == "archives"))
