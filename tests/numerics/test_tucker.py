import numpy as np
import pytest
from numpy.linalg import norm
from numpy.testing import assert_allclose

from figwright.numerics.constructions import orthonormal_columns
from figwright.numerics.subspaces import least_squares, left_singular
from figwright.numerics.tucker import (
    error_bounds,
    hosvd,
    mode_spectra,
    multiply_modes,
    orthogonal_iteration,
    tucker_storage,
)

SHAPES = [(7, 5), (6, 5, 4), (30, 2, 3), (4, 1, 5), (5, 4, 6, 7)]


def normal(*shape):
    return np.random.default_rng(shape).standard_normal(shape)


def test_a_wide_matrix_keeps_singular_values_that_its_gram_matrix_would_lose():
    left, right = np.linalg.qr(normal(7, 7)).Q, np.linalg.qr(normal(500, 7)).Q
    planted = np.logspace(0, -12, 7)
    vectors, values = left_singular(left * planted @ right.T)
    assert_allclose(values, planted, rtol=0, atol=2e-15)
    assert_allclose(abs(vectors.T @ left), np.eye(7), atol=1e-4)


@pytest.mark.parametrize("design", [normal(50, 3), normal(2, 5), np.ones((4, 2)), np.zeros((3, 2))])
def test_least_squares_is_the_pseudoinverse(design):
    right = normal(len(design), 7)
    assert_allclose(least_squares(design, right), np.linalg.pinv(design) @ right, atol=1e-13)


def test_multiplying_modes_is_the_sum_over_each_index():
    tensor, first, last = normal(3, 4, 5), normal(2, 3), normal(6, 5)
    expected = np.einsum("ijk,ai,ck->ajc", tensor, first, last)
    assert_allclose(multiply_modes(tensor, [first, None, last]), expected, atol=1e-13)


@pytest.mark.parametrize("sequential", [False, True])
def test_planted_ranks_are_recovered_exactly(sequential):
    tensor = multiply_modes(normal(2, 3, 4), [normal(9, 2), normal(10, 3), normal(11, 4)])
    tucker = hosvd(tensor, [2, 3, 4], sequential=sequential)
    assert norm(tucker.full() - tensor) < 1e-14 * norm(tensor)
    assert tucker_storage(tensor.shape, [2, 3, 4]) == sum(part.size for part in [tucker.core, *tucker.bases])


@pytest.mark.parametrize("sequential", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_error_lies_between_the_bounds_and_iteration_only_lowers_it(shape, sequential):
    tensor = normal(*shape)
    for rank in (1, 2, 3, 40):
        lower, upper = error_bounds(mode_spectra(tensor), rank)
        tucker = hosvd(tensor, rank, sequential=sequential)
        error = norm(tucker.full() - tensor)
        improved = norm(orthogonal_iteration(tensor, tucker, sweeps=3).full() - tensor)
        assert lower - 1e-13 <= improved <= error + 1e-13
        assert error <= upper + 1e-13


def test_slices_of_the_full_core_are_orthogonal_with_the_singular_values_as_norms():
    tensor = normal(4, 5, 6)
    core = hosvd(tensor, 6).core
    assert_allclose(np.einsum("ijk,ilk->jl", core, core), np.diag(mode_spectra(tensor)[1] ** 2), atol=1e-12)


def test_orthogonal_iteration_agrees_with_tensorly():
    from tensorly import tucker_to_tensor
    from tensorly.decomposition import tucker

    tensor = normal(6, 7, 8)
    theirs = tucker_to_tensor(tucker(tensor, [2, 3, 4], n_iter_max=5, tol=0))
    assert_allclose(
        orthogonal_iteration(tensor, hosvd(tensor, [2, 3, 4]), sweeps=5).full(), theirs, atol=1e-11
    )


@pytest.mark.parametrize(
    ("tensor", "ranks", "message"),
    [
        (np.ones(3), 1, "two or more modes"),
        (np.full((2, 2), np.nan), 1, "NaN"),
        (np.ones((2, 2), complex), 1, "real numbers"),
        (np.ones((2, 2)), 0, "at least 1"),
        (np.ones((2, 2, 2)), [1, 1], "each of the 3 modes"),
    ],
)
def test_unusable_input_is_refused(tensor, ranks, message):
    with pytest.raises(ValueError, match=message):
        hosvd(tensor, ranks)


def test_a_very_wide_matrix_keeps_its_small_singular_values():
    rng, planted = np.random.default_rng(0), np.geomspace(1, 1e-12, 7)
    left, right = orthonormal_columns(7, 7, rng), orthonormal_columns(30_001, 7, rng)
    vectors, values = left_singular(left * planted @ right.T)
    np.testing.assert_allclose(values, planted, atol=1e-15)
    np.testing.assert_allclose(np.abs(vectors.T @ left), np.eye(7), atol=1e-5)
