import random
from itertools import product

import pytest

import vips
from tests.support import render_body


def ring(left, top, right, bottom):
    return [[left, top], [left, bottom], [right, bottom], [right, top], [left, top]]


def box(*edges):
    return [[ring(*edges)]]


def scores(ours, theirs, page=None, size=(100, 100)):
    files = [
        vips.parse_webis({"id": "p", "width": size[0], "height": size[1], "segmentations": {"s": segments}})
        for segments in (ours, theirs)
    ]
    return {row.atoms: (row.precision, row.recall) for row in vips.evaluate(*files, page)}


def pixels(ours, theirs, **options):
    return pytest.approx(scores(ours, theirs, **options)["pixels"])


def test_a_segmentation_agrees_with_itself_though_its_segments_overlap():
    segments = [box(0, 0, 60, 60), box(40, 40, 100, 100), box(40, 40, 100, 100)]
    assert pixels(segments, segments) == (1, 1)


def test_joining_two_segments_costs_precision_and_splitting_one_costs_recall():
    whole, parts = [box(0, 0, 100, 100)], [box(0, 0, 100, 25), box(0, 25, 100, 100)]
    assert pixels(whole, parts) == (1 / 16 + 9 / 16, 1)
    assert pixels(parts, whole) == (1, 1 / 16 + 9 / 16)


def test_atoms_that_only_one_side_covers_count_against_that_side_alone():
    assert pixels([box(0, 0, 50, 100)], [box(0, 0, 100, 100)]) == (1, 1 / 4)


def test_overlapping_segments():
    # Three equal strips: ours are AB and BC, theirs ABC. B has a = 2 with itself: (1 + 1/2 + 1) / 3.
    # A and C never meet in ours, so each recalls 2/3.
    ours = [box(0, 0, 20, 10), box(10, 0, 30, 10)]
    assert pixels(ours, [box(0, 0, 30, 10)]) == ((1 + 5 / 6 + 1) / 3, (2 / 3 + 1 + 2 / 3) / 3)


def test_a_hole_is_no_part_of_its_segment():
    frame = [[ring(0, 0, 100, 100), ring(25, 25, 75, 75)]]
    assert pixels([frame], [box(0, 0, 100, 100)]) == (1, (3 / 4) ** 2)
    assert pixels([frame], [box(25, 25, 75, 75)]) == (0, 0)


def test_polygons_of_one_segment_that_overlap_count_once():
    assert pixels([[[ring(0, 0, 60, 100)], [ring(40, 0, 100, 100)]]], [box(0, 0, 100, 100)]) == (1, 1)


def test_slanted_edges_that_cross():
    # Two halves of a square, along its two diagonals, share a quarter of it.
    lower_left, lower_right = [[0, 0], [0, 99], [99, 99], [0, 0]], [[99, 0], [99, 99], [0, 99], [99, 0]]
    assert pixels([[[lower_left]]], [[[lower_right]]]) == (1 / 4, 1 / 4)


def test_there_are_no_pixels_outside_the_page():
    assert pixels([box(-50, -50, 150, 150)], [box(0, 0, 100, 100)]) == (1, 1)


def test_no_segments_score_zero():
    assert pixels([], [box(0, 0, 100, 100)]) == (0, 0)


def test_a_huge_page_costs_no_more_than_a_small_one():
    side = 10**9
    assert pixels([box(0, 0, side, side / 2)], [box(0, 0, side, side)], size=(side, side)) == (1, 1 / 4)


@pytest.mark.parametrize("seed", range(10))
def test_pixels_score_as_the_definition_taken_pair_by_pair(seed):
    draw = random.Random(seed)
    ours, theirs = [[[sorted(draw.sample(range(7), 2)) for _ in "xy"] for _ in range(4)] for _ in range(2)]

    def shared(segments, *atoms):
        return sum(all(xs[0] <= x < xs[1] and ys[0] <= y < ys[1] for x, y in atoms) for xs, ys in segments)

    def precision(a, g):
        atoms = [i for i in product(range(6), repeat=2) if shared(a, i)]
        rows = [[min(n, shared(g, i, j)) / n for j in atoms if (n := shared(a, i, j))] for i in atoms]
        return sum(sum(row) / len(row) for row in rows) / len(rows)

    boxes = [[box(xs[0], ys[0], xs[1], ys[1]) for xs, ys in segments] for segments in (ours, theirs)]
    assert pixels(*boxes) == (precision(ours, theirs), precision(theirs, ours))


@pytest.fixture
def page():
    """Two rows of 100 x 50, each an element and its text, in a body that is wider than any segment."""
    row = "<div style='width: 100px; height: 50px'>{}</div>"
    return render_body(row.format("a") + row.format("b c d") + "<p hidden>unseen</p>")


def test_nodes_count_once_and_text_by_its_characters(page):
    found = scores([box(0, 0, 100, 100)], [box(0, 0, 100, 50), box(0, 50, 100, 100)], page)
    assert found["nodes"] == pytest.approx((1 / 2, 1))
    assert found["characters"] == pytest.approx((1 / 16 + 9 / 16, 1))


def test_a_node_is_only_in_a_segment_that_holds_all_of_it(page):
    found = scores([box(0, 0, 100, 99)], [box(0, 0, 100, 100)], page)
    assert found["nodes"] == pytest.approx((1, (3 / 4) ** 2))
    assert found["characters"] == (1, 1)


def test_a_node_may_lie_across_two_polygons_but_not_across_a_hole(page):
    whole = [box(0, 0, 100, 100)]
    assert scores([[[ring(0, 0, 3, 100)], [ring(3, 0, 100, 100)]]], whole, page)["nodes"] == (1, 1)
    pierced = [[ring(0, 0, 100, 100), ring(80, 10, 81, 11)]]
    assert scores([pierced], whole, page)["nodes"] == pytest.approx((1, (3 / 4) ** 2))


def test_a_slanted_edge_leaves_out_the_nodes_that_it_cuts(page):
    clipped_corner = [[[[0, 0], [0, 100], [90, 100], [100, 90], [100, 0], [0, 0]]]]
    assert scores([clipped_corner], [box(0, 0, 100, 100)], page)["nodes"] == pytest.approx((1, (3 / 4) ** 2))
