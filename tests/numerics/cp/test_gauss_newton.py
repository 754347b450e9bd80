import numpy as np
import pytest
import scipy.io
from real_data import real_file
from tensorly.decomposition import parafac

from figwright.numerics import cp
from figwright.numerics.constructions import (
    border_factors,
    border_sequence_factors,
    planted_factors,
    with_noise,
)
from figwright.numerics.cp.damped import damped_step


def fits_of(tensor, rank, count=3, **options):
    return cp.gauss_newton(
        tensor, cp.random_starts(np.random.default_rng(0), tensor.shape, rank, count), **options
    )


@pytest.mark.parametrize("shape", [(5, 4), (6, 2, 5), (3, 4, 2, 5)], ids=str)
def test_a_step_solves_the_damped_equations_of_the_whole_jacobian(shape):
    rng = np.random.default_rng(0)
    tensor, factors = rng.standard_normal(shape), planted_factors(shape, 3, rng)
    jacobian = np.transpose(
        [
            cp.reconstruct([*factors[:mode], unit.reshape(factor.shape), *factors[mode + 1 :]]).ravel()
            for mode, factor in enumerate(factors)
            for unit in np.eye(factor.size)
        ]
    )
    normal = jacobian.T @ jacobian
    descent = jacobian.T @ (tensor - cp.reconstruct(factors)).ravel()
    step = np.linalg.solve(normal + 0.01 * normal.max() * np.eye(len(normal)), descent)
    stepped = damped_step(tensor, [factor[None] for factor in factors], np.array([0.01]))
    np.testing.assert_allclose(np.concatenate(stepped, axis=None), np.concatenate(factors, axis=None) + step)


def test_collinear_terms_in_a_large_tensor_take_tens_of_sweeps():
    truth = planted_factors((50, 60, 40), 5, np.random.default_rng(1), collinearity=0.9)
    for fit in fits_of(cp.reconstruct(truth), 5):
        assert (fit.stop, fit.sweeps < 50, fit.error < 1e-11) == ("converged", True, True)
        assert cp.agreement(fit.factors, truth) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("shape", [(40, 35, 30), (400, 20, 4), (14, 13, 15, 12)], ids=str)
def test_compression_leaves_no_mark_on_a_noisy_fit(shape):
    rng = np.random.default_rng(1)
    truth = planted_factors(shape, 3, rng, collinearity=0.5)
    tensor = with_noise(cp.reconstruct(truth), 0.5, rng)
    weights, factors = parafac(tensor, 3, 1000, init=(np.ones(3), truth), tol=1e-13)
    fit = cp.best_fit(fits_of(tensor, 3, trace=True))
    assert fit.error == pytest.approx(cp.relative_error(tensor, factors, weights), rel=1e-9)
    assert np.diff(fit.error_trace).max() < 1e-12


@pytest.mark.parametrize("sweeps", [1, 2, 3])
def test_a_fit_cut_short_reports_its_error_on_the_whole_tensor(sweeps):
    tensor = np.random.default_rng(1).standard_normal((30, 30, 30))
    for fit in fits_of(tensor, 2, sweeps=sweeps):
        assert (fit.stop, fit.sweeps) == ("budget", sweeps)
        assert fit.error == pytest.approx(cp.relative_error(tensor, fit.factors, fit.weights))


def test_on_w_it_runs_down_the_swamp_and_says_that_it_diverges():
    for fit in fits_of(cp.reconstruct(border_factors()), 2):
        assert fit.stop == "diverging"
        assert fit.error < 1e-4
        assert fit.error * fit.largest_term**2 == pytest.approx(1 / (4 * np.sqrt(3)), rel=0.01)


def test_terms_that_grow_while_the_error_levels_off_are_diverging():
    complex_pencil = np.array([np.eye(2), [[0.3, 1], [-1, 0]]])
    assert {fit.stop for fit in fits_of(complex_pencil, 2)} == {"diverging"}


def test_an_exact_fit_with_large_terms_has_converged():
    truth = border_sequence_factors(32)
    for fit in fits_of(cp.reconstruct(truth), 2):
        assert fit.stop == "converged"
        assert fit.largest_term == pytest.approx(32 * (1 + 32**-2) ** 1.5, rel=1e-4)


def test_on_the_amino_acids_every_start_reaches_the_fit_that_tensorly_finds():
    tensor = scipy.io.loadmat(real_file("claus.mat"))["X"]
    weights, factors = parafac(tensor, 3, 1000, tol=1e-12, random_state=0)
    for fit in fits_of(tensor, 3):
        assert fit.error == pytest.approx(cp.relative_error(tensor, factors, weights), rel=1e-8)
        assert cp.agreement(fit.factors, factors) > 1 - 1e-7


def test_a_rank_whose_step_is_too_large_is_refused():
    with pytest.raises(ValueError, match="use als"):
        fits_of(np.ones((40, 40, 40)), 40)
