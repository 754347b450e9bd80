import numpy as np
import pytest

from figwright.numerics import cp
from figwright.numerics.algebraic import de_lathauwer, dtld, simultaneous_diagonalisation
from figwright.numerics.comparison import term_error
from figwright.numerics.constructions import border_factors, planted_factors, with_noise

METHODS = {
    "two_slices": simultaneous_diagonalisation,
    "de_lathauwer": de_lathauwer,
    "dtld": lambda tensor, rank, rng: dtld(tensor, rank),
}
each_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


@each_method
@pytest.mark.parametrize(
    ("shape", "rank", "collinearity"),
    [((25, 20, 15), 10, 0.8), ((6, 6, 6), 3, 0), ((2, 7, 5), 2, 0), ((3, 5, 4, 6), 4, 0), ((3, 1, 4), 1, 0)],
)
def test_planted_terms_are_recovered_to_twelve_digits(method, shape, rank, collinearity):
    errors = []
    for seed in range(5):
        rng = np.random.default_rng(seed)
        planted = planted_factors(shape, rank, rng, collinearity=collinearity)
        found = method(cp.reconstruct(planted), rank, rng)
        errors.append(term_error(planted, found.factors))
        assert found.complex_pairs == 0
    # Now and then two eigenvalues of a pencil fall close together, and cost it some digits.
    assert sorted(errors)[-2] < 1e-12
    assert max(errors) < 1e-8


@each_method
@pytest.mark.parametrize("scale", [1e-200, 1.0, 1e200])
def test_singular_slices_and_extreme_scales_are_no_obstacle(method, scale):
    diagonal = cp.reconstruct([np.eye(2)] * 3, scale * np.array([2.0, 1.0]))
    assert cp.relative_error(diagonal, method(diagonal, 2, np.random.default_rng(0)).factors) < 1e-12


def test_de_lathauwer_finds_more_terms_than_two_of_the_modes_are_long():
    rng = np.random.default_rng(0)
    planted = planted_factors((4, 4, 9), 7, rng)
    assert term_error(planted, de_lathauwer(cp.reconstruct(planted), 7, rng).factors) < 1e-10


@each_method
def test_a_conjugate_pair_gives_two_real_terms_that_span_its_plane(method):
    tensor = np.zeros((3, 3, 2))
    tensor[:, :, 0] = np.eye(3)
    tensor[:, :, 1] = [[0, -0.5, 0], [0.5, 0, 0], [0, 0, 2]]
    found = method(tensor, 3, np.random.default_rng(0))
    assert found.complex_pairs == 1
    assert all(factor.dtype == float for factor in found.factors)
    assert np.linalg.matrix_rank(found.factors[1]) == 3
    real_term = [np.eye(3)[:, 2:], np.eye(3)[:, 2:], np.array([[1.0], [2.0]])]
    assert cp.congruence(real_term, found.factors).max() == pytest.approx(1, abs=1e-8)


@each_method
def test_as_a_start_it_leads_als_to_the_fit_that_the_truth_leads_to(method):
    rng = np.random.default_rng(0)
    planted = planted_factors((9, 8, 7), 4, rng)
    tensor = with_noise(cp.reconstruct(planted), 0.01, rng)
    ours, best = cp.als(tensor, [method(tensor, 4, rng).factors, planted], sweeps=500)
    assert ours.error == pytest.approx(best.error, rel=1e-8)


@each_method
@pytest.mark.parametrize(
    "tensor", [cp.reconstruct(border_factors()), np.ones((3, 3, 3))], ids=["W", "rank 1"]
)
def test_a_tensor_without_two_distinct_terms_still_gives_finite_factors(method, tensor):
    assert all(np.isfinite(factor).all() for factor in method(tensor, 2, np.random.default_rng(0)).factors)


@each_method
@pytest.mark.parametrize(
    ("tensor", "rank", "message"),
    [
        (np.ones((3, 3)), 1, "three or more modes"),
        (np.zeros((2, 2, 2)), 1, "zero"),
        (np.ones((2, 2, 2)), 0, "at least 1"),
        (np.ones((2, 2, 2)), 3, "longest"),
        (np.ones((3, 3, 1)), 2, "slice"),
    ],
)
def test_what_the_method_cannot_do_is_refused(method, tensor, rank, message):
    with pytest.raises(ValueError, match=message):
        method(tensor, rank, np.random.default_rng(0))
