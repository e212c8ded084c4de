from hypothesis import given
from hypothesis import strategies as st

from layoutlite.layout.table.distribution import distribute_automatic, distribute_fixed
from layoutlite.layout.table.measures import Measure
from layoutlite.layout.table.shares import shares

lengths = st.integers(0, 64 * 500).map(lambda steps: steps / 64)
measures = st.builds(
    lambda minimum, extra, percent, constrained: Measure(minimum, minimum + extra, percent, constrained),
    lengths,
    lengths,
    st.none() | st.floats(0, 25),
    st.booleans(),
)
columns = st.lists(measures, min_size=1, max_size=4)


def test_shares_without_weights_are_equal_but_for_the_remainder():
    assert shares(1.0, [0.0, 0.0, 0.0]) == [21 / 64, 21 / 64, 22 / 64]


@given(lengths, st.lists(lengths, min_size=1))
def test_shares_add_up_exactly(amount, weights):
    assert sum(shares(amount, weights)) == amount


@given(columns, lengths)
def test_automatic_columns_fill_the_width_and_keep_their_minimum(columns, extra):
    width = sum(column.minimum for column in columns) + extra
    sizes = distribute_automatic(columns, width, True)
    assert sum(sizes) == width
    assert all(size >= column.minimum for size, column in zip(sizes, columns, strict=True))


@given(columns, lengths)
def test_fixed_columns_fill_the_width(columns, width):
    assert sum(distribute_fixed(columns, width)) == width


def test_pixel_columns_are_served_before_automatic_ones():
    assert distribute_automatic([Measure(10.0, 100.0, None, False), Measure(10.0, 80.0, None, True)], 120.0, True) == [
        40,
        80,
    ]


def test_an_unconstrained_span_does_not_widen_pixel_columns():
    assert distribute_automatic([Measure(10.0, 20.0, None, True)] * 2, 100.0, False) == [20, 20]
