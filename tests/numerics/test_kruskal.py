import numpy as np
import pytest

from figwright.numerics.constructions import border_factors, planted_factors
from figwright.numerics.uniqueness import kruskal_condition


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        (np.eye(4), 4),
        (np.vander([1, 2, 3, 4, 5], 3).T, 3),
        ([[1, 0, 1, 0], [0, 1, 1, 0], [0, 0, 0, 1]], 2),
        ([[1, 0, -2], [0, 1, 0]], 1),
        ([[1, 0, 0], [0, 1, 0]], 0),
        (np.diag([1e-200, 1, 1e200]), 3),
    ],
)
def test_the_k_rank_is_the_most_columns_that_are_always_independent(matrix, expected):
    assert kruskal_condition([matrix]).k_ranks == (expected,)


@pytest.mark.parametrize(
    ("shape", "rank", "verdict"),
    [
        ((6, 6, 6), 3, (9, 8, True)),
        ((4, 4, 9), 7, (15, 16, False)),
        ((6, 6, 6), 1, (3, 4, True)),
        ((6, 6), 3, (6, 7, False)),
        ((3, 3, 3, 3), 4, (12, 11, True)),
        ((3, 3, 3, 3), 5, (12, 13, False)),
    ],
)
def test_kruskals_condition_on_generic_factors(shape, rank, verdict):
    found = kruskal_condition(planted_factors(shape, rank, np.random.default_rng(0)))
    assert found.k_ranks == tuple(min(length, rank) for length in shape)
    assert (found.total, found.needed, found.guaranteed) == verdict


def test_kruskal_guarantees_nothing_for_w_or_for_a_zero_term():
    assert kruskal_condition(border_factors()).k_ranks == (1, 1, 1)
    assert not kruskal_condition([np.eye(3)] * 3 + [np.diag([1.0, 1, 0])]).guaranteed


def test_with_too_many_sets_of_columns_the_k_rank_is_a_lower_bound():
    (bound,) = kruskal_condition(planted_factors([60], 120, np.random.default_rng(0))).k_ranks
    assert 2 <= bound < 60
