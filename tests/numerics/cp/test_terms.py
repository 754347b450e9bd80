"""The algebra of factors, their agreement and Kruskal's condition."""

from itertools import permutations

import numpy as np
import pytest
import tensorly
from tensorly.tenalg import khatri_rao

from figwright.numerics import cp
from figwright.numerics.cp.matching import bottleneck_assignment


def factors(shape=(5, 4, 6), rank=3, seed=0):
    return cp.random_starts(np.random.default_rng(seed), shape, rank, 1)[0]


def disguised(original):
    """The same terms in another order, with other scales and signs in each mode."""
    scales = np.array([[2, -3, 1e-9], [-0.5, -1, 1e9], [-1, 1 / 3, 1]])
    return [(factor * scale)[:, [2, 0, 1]] for factor, scale in zip(original, scales, strict=True)]


def fit(error, seed=0):
    return cp.Fit(*cp.normalised(factors(seed=seed)), error, 1, "converged")


@pytest.mark.parametrize("shape", [(4, 5), (3, 4, 5), (2, 3, 4, 5)], ids=str)
def test_unfoldings_and_products_are_those_of_tensorly(shape):
    terms, weights = factors(shape), np.array([1.0, -2.0, 3.0])
    tensor = cp.reconstruct(terms, weights)
    np.testing.assert_allclose(tensor, tensorly.cp_to_tensor((weights, terms)))
    np.testing.assert_allclose(cp.khatri_rao(terms), khatri_rao(terms))
    for mode in range(len(shape)):
        np.testing.assert_array_equal(cp.unfold(tensor, mode), tensorly.unfold(tensor, mode))


def test_a_term_size_is_the_norm_of_that_term_at_any_scale():
    terms = factors()
    norms = [np.linalg.norm(cp.reconstruct([factor[:, [j]] for factor in terms])) for j in range(3)]
    np.testing.assert_allclose(cp.term_sizes([terms[0] * 1e200, terms[1] * 1e-200, terms[2]]), norms)


def test_balancing_keeps_the_tensor_and_evens_the_norms():
    even = cp.balanced(disguised(factors()), np.array([-1.0, 0.0, 2.0]))
    np.testing.assert_allclose(cp.reconstruct(even), cp.reconstruct(factors(), np.array([0.0, 2.0, -1.0])))
    np.testing.assert_allclose(np.linalg.norm(even[0], axis=0), np.linalg.norm(even[2], axis=0))


def test_the_canonical_form_ignores_order_scale_and_sign():
    (weights, units), (same_weights, same_units) = cp.canonical(factors()), cp.canonical(disguised(factors()))
    np.testing.assert_allclose(cp.reconstruct(units, weights), cp.reconstruct(factors()))
    np.testing.assert_allclose(same_weights, sorted(weights, reverse=True))
    np.testing.assert_allclose(np.vstack(same_units), np.vstack(units))


def test_rounding_decides_no_canonical_sign_or_order():
    column = np.array([[1.0, 0.0], [-1 - 1e-12, 0.0], [0.0, 2**0.5 + 1e-9]])
    _, (first, _) = cp.canonical([column, np.eye(2)])
    np.testing.assert_allclose(first[:, 0], [0.5**0.5, -(0.5**0.5), 0])


def test_more_starts_leave_the_others_as_they_were():
    few, many = (cp.random_starts(np.random.default_rng(3), (4, 5), 2, count) for count in (2, 5))
    np.testing.assert_equal(few, many[:2])
    assert cp.agreement(*few) < 0.99


def test_agreement_ignores_order_scale_and_sign():
    assert cp.agreement(factors(), disguised(factors())) == pytest.approx(1)
    assert list(cp.match_terms(disguised(factors()), factors())) == [2, 0, 1]


def test_agreement_is_the_cosine_of_the_worst_term_in_the_worst_pair():
    def turned(angle):
        return [np.array([[1, 0], [0, np.cos(angle)], [0, np.sin(angle)]]), np.eye(2), np.eye(2)]

    assert cp.agreement(turned(0), turned(0.3), turned(-0.4)) == pytest.approx(np.cos(0.7))


def test_a_dead_term_agrees_with_nothing_and_a_spare_one_is_left_out():
    assert cp.agreement(factors(), [factor * [1, 0, 1] for factor in factors()]) == 0
    assert cp.agreement(factors(), [factor[:, 1:] for factor in factors()]) == pytest.approx(1)


@pytest.mark.parametrize("columns", [5, 6])
def test_the_bottleneck_assignment_is_the_best_of_all_permutations(columns):
    every = np.array(list(permutations(range(columns), 5)))
    for scores in np.random.default_rng(0).integers(12, size=(100, 5, columns)) / 12:
        chosen = bottleneck_assignment(scores)
        assert len(set(chosen)) == 5
        assert scores[range(5), chosen].min() == scores[range(5), every].min(axis=1).max()


@pytest.mark.parametrize("seed", range(10))
def test_the_agreement_of_many_is_that_of_the_worst_pair_under_its_best_permutation(seed):
    rng = np.random.default_rng(seed)
    many = [list(rng.random((2, 3, rank))) for rank in rng.integers(2, 5, size=8)]

    def best(first, second):
        cosines = cp.congruence(first, second)
        rows, columns = cosines.shape
        return max(cosines[range(rows), chosen].min() for chosen in permutations(range(columns), rows))

    pairs = [(a, b) for a, b in permutations(many, 2) if a[0].shape[1] <= b[0].shape[1]]
    assert cp.agreement(*many) == pytest.approx(min(best(*pair) for pair in pairs), rel=1e-12)


def test_only_the_starts_that_reach_the_best_fit_are_compared():
    fits = [fit(0.2, seed=1), fit(0.1 + 1e-7), fit(0.1), fit(0.1 + 2e-7, seed=2)]
    found = cp.consensus(fits)
    assert (found.reached, found.dropped, found.agreement) == (fits[1:3], 2, pytest.approx(1))
    assert cp.best_fit(fits) is fits[1]
    assert cp.consensus(fits[:2]).agreement is None


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ([np.full((3, 2), np.nan)] * 3, "NaN"),
        ([np.ones((3, 2), complex)] * 3, "real numbers"),
        ([np.ones((3, 2)), np.ones((3, 2)), np.ones((3, 1))], "one column a term"),
    ],
)
def test_what_is_not_a_real_decomposition_is_neither_compared_nor_summed(other, message):
    with pytest.raises(ValueError, match=message):
        cp.agreement(factors((3, 3, 3), 2), other)
    with pytest.raises(ValueError, match=message):
        cp.reconstruct(other)


def test_lists_and_small_integers_are_summed_as_floats():
    assert cp.reconstruct([np.full((1, 1), 100, np.int8), [[100]], [[100]]], [2]).item() == 2e6


def test_an_error_is_not_taken_against_a_tensor_of_another_shape():
    with pytest.raises(ValueError, match=r"shape \(1, 3, 3\)"):
        cp.relative_error(np.ones((1, 3, 3)), factors((3, 3, 3), 2))
