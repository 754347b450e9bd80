import signal

import numpy as np
import pytest
from scipy.optimize import minimize
from tensorly.decomposition import parafac

from figwright.numerics import cp
from figwright.numerics.constructions import border_factors, planted_factors, with_noise

W = cp.reconstruct(border_factors())
PAIR = np.array([[1, 1], [0.5, -0.5]])
MIRRORED = [PAIR, PAIR, PAIR * [1, -1]]

# Each takes another way through the plan: short and long runs, lopsided modes, several blocks, packing.
SHAPES = [
    (9, 7),
    (6, 6, 6),
    (25, 20, 15),
    (5, 201, 31),
    (300, 4, 5),
    (6, 7, 5, 8),
    (24, 3, 25, 22),
    (3, 4, 3, 5, 4),
]


def problem(shape, rank, count, noise=0.1, collinearity=0.0):
    rng = np.random.default_rng(0)
    truth = planted_factors(shape, rank, rng, collinearity=collinearity)
    return with_noise(cp.reconstruct(truth), noise, rng), cp.random_starts(rng, shape, rank, count), truth


def by_definition(tensor, start, ridges, penalty, balance):
    """The sweep as it is written in books, with the columns at their true norms."""
    factors = list(start)
    for ridge in ridges:
        for mode in range(tensor.ndim):
            others = cp.khatri_rao(factors[:mode] + factors[mode + 1 :])
            gram = others.T @ others
            gram += ridge * np.eye(len(gram)) * (gram if penalty == "terms" else gram.trace() / len(gram))
            factors[mode] = np.linalg.solve(gram, (cp.unfold(tensor, mode) @ others).T).T
        if balance:
            factors = cp.balanced(factors)
    return factors


def assert_same_bits(first, second):
    assert (first.error, first.sweeps, first.stop) == (second.error, second.sweeps, second.stop)
    for ours, theirs in zip([first.weights, *first.factors], [second.weights, *second.factors], strict=True):
        np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_the_iterates_are_those_of_tensorly(shape):
    tensor, starts, _ = problem(shape, 3, 5)
    for start, fit in zip(starts, cp.als(tensor, starts, sweeps=7, tolerance=0, trace=True), strict=True):
        (weights, factors), errors = parafac(
            tensor, 3, 7, init=(np.ones(3), start), tol=0, return_errors=True
        )
        np.testing.assert_allclose(fit.error_trace, errors, rtol=1e-8)
        np.testing.assert_allclose(fit.weights, weights * cp.term_sizes(factors), rtol=1e-8)
        for ours, theirs in zip(fit.factors, factors, strict=True):
            np.testing.assert_allclose(ours, cp.unit_columns(theirs), atol=1e-8)


@pytest.mark.parametrize("shape", [(9, 7), (6, 5, 4), (4, 5, 3, 6)], ids=str)
@pytest.mark.parametrize("penalty", ["ridge", "terms"])
@pytest.mark.parametrize("balance", [True, False])
def test_penalised_sweeps_follow_their_definition(shape, penalty, balance):
    tensor, starts, _ = problem(shape, 3, 5)
    schedule = [0.03, 0.0, 0.02, 0.01]
    fits = cp.als(tensor, starts, sweeps=6, tolerance=0, ridge=schedule, penalty=penalty, balance=balance)
    for start, fit in zip(starts, fits, strict=True):
        factors = by_definition(tensor, start, [*schedule, 0.01, 0.01], penalty, balance)
        np.testing.assert_allclose(fit.weights, cp.term_sizes(factors), rtol=1e-8, atol=1e-12)
        assert fit.error == pytest.approx(cp.relative_error(tensor, factors), rel=1e-9)


def test_the_seed_free_swamp_passes_through_its_known_points():
    (fit,) = cp.als(W, [MIRRORED], sweeps=20_000, tolerance=0, trace=True)
    at = np.array([200, 3000, 20_000]) - 1
    np.testing.assert_allclose(fit.error_trace[at], [1.434969e-2, 3.725088e-3, 1.443268e-3], rtol=1e-6)
    np.testing.assert_allclose(fit.term_trace[at], [3.290083, 6.285031, 10.037883], rtol=1e-6)
    assert (fit.stop, fit.sweeps) == ("budget", 20_000)


def test_error_times_term_squared_tends_to_one_over_four_root_three():
    starts = cp.random_starts(np.random.default_rng(0), W.shape, 2, 4)
    for fit in cp.als(W, starts, sweeps=200_000, tolerance=0):
        assert fit.error * fit.largest_term**2 == pytest.approx(1 / (4 * np.sqrt(3)), rel=3e-3)


@pytest.mark.parametrize("penalty", ["ridge", "terms"])
@pytest.mark.parametrize("ridge", [1e-4, 1e-3, 1e-2, 1e-1])
def test_a_penalised_fit_of_w_is_the_minimum_over_two_variables(ridge, penalty):
    def squared_distance(term, angle):
        return 3 * (1 - 2 * term * np.cos(angle) ** 2 * np.sin(angle)) ** 2 + 4 * term**2 * np.sin(angle) ** 6

    best = minimize(
        lambda x: squared_distance(*x) + 2 * ridge * x[0] ** 2,
        [2, 0.3],
        method="Nelder-Mead",
        options={"xatol": 1e-10, "fatol": 1e-18},
    )
    (fit,) = cp.als(W, [MIRRORED], sweeps=5000, ridge=ridge, penalty=penalty)
    assert fit.stop == "converged"
    assert fit.error == pytest.approx(np.sqrt(squared_distance(*best.x) / 3), rel=1e-6)
    assert fit.largest_term == pytest.approx(best.x[0], rel=1e-6)


@pytest.mark.parametrize("ridge", [1e-6, 1e-3, 0.1, 2.0])
def test_on_orthonormal_terms_a_ridge_costs_lambda_over_one_plus_lambda(ridge):
    rng = np.random.default_rng(0)
    truth = [np.linalg.qr(rng.standard_normal((6, 3))).Q for _ in range(3)]
    (fit,) = cp.als(cp.reconstruct(truth), [truth], sweeps=5, ridge=ridge)
    assert fit.error == pytest.approx(ridge / (1 + ridge), rel=1e-9)


@pytest.mark.parametrize("ridge", [1e-8, 1e-6, 1e-4])
def test_on_collinear_terms_a_balanced_ridge_costs_0_590_of_itself(ridge):
    tensor, starts, _ = problem((6, 6, 6), 3, 4, noise=0, collinearity=0.9)
    fit = cp.best_fit(cp.als(tensor, starts, sweeps=6000, tolerance=0, ridge=ridge))
    assert fit.error / ridge == pytest.approx(0.590, abs=1e-3)


def test_a_heavy_ridge_kills_collinear_terms_and_leaves_the_fit_finite():
    tensor, starts, _ = problem((6, 6, 6), 3, 4, noise=0, collinearity=0.9)
    for fit in cp.als(tensor, starts, sweeps=3000, tolerance=0, ridge=0.1):
        assert fit.live_terms == 1
        assert fit.error == pytest.approx(0.0934, abs=1e-4)
        assert cp.relative_error(tensor, fit.factors, fit.weights) == pytest.approx(fit.error)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("noise", [0.5, 0.03, 1e-3, 1e-10, 1e-14, 0])
def test_the_error_is_that_of_the_residual_at_every_size(shape, noise):
    tensor, _, truth = problem(shape, 3, 0, noise)
    (fit,) = cp.als(tensor, [truth], sweeps=3)
    terms = cp.khatri_rao([factor.astype(np.longdouble) for factor in fit.factors])
    residual = (tensor.ravel() - terms @ fit.weights).astype(float)
    exact = np.linalg.norm(residual) / np.linalg.norm(tensor)
    assert fit.error == pytest.approx(exact, rel=1e-11, abs=2e-16)
    assert fit.error < noise + 3e-15


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("ridge", [0, 1e-3])
def test_a_start_ends_on_the_same_bits_alone_and_in_a_batch(shape, ridge):
    tensor, starts, _ = problem(shape, 3, 37)
    fits = cp.als(tensor, starts, sweeps=60, tolerance=1e-7, ridge=ridge)
    assert len({fit.sweeps for fit in fits}) > 1
    for number in (0, 6, 31, 36):
        assert_same_bits(
            fits[number], *cp.als(tensor, [starts[number]], sweeps=60, tolerance=1e-7, ridge=ridge)
        )


def test_a_start_ends_at_the_first_sweep_that_changes_its_error_by_no_more_than_the_tolerance():
    tensor, starts, _ = problem((6, 6, 6), 3, 1)
    (whole,) = cp.als(tensor, starts, sweeps=500, tolerance=0, trace=True)
    (fit,) = cp.als(tensor, starts, sweeps=500, tolerance=1e-9, trace=True)
    assert (whole.sweeps, whole.stop, fit.stop) == (500, "budget", "converged")
    assert fit.sweeps == 2 + np.argmax(np.abs(np.diff(whole.error_trace)) <= 1e-9)
    np.testing.assert_array_equal(fit.error_trace, whole.error_trace[: fit.sweeps])
    assert_same_bits(fit, *cp.als(tensor, starts, sweeps=500, tolerance=1e-9))


def test_no_start_ends_while_its_schedule_has_a_change_to_come():
    (fit,) = cp.als(W, [MIRRORED], sweeps=2000, ridge=[0.1] * 300 + [0.01])
    assert fit.stop == "converged"
    assert fit.error == pytest.approx(0.0786200, rel=1e-6)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ridge": -1}, "ridge"),
        ({"ridge": []}, "ridge"),
        ({"ridge": np.nan}, "ridge"),
        ({"penalty": "lasso"}, "penalty"),
    ],
)
def test_a_bad_penalty_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        cp.als(W, [MIRRORED], sweeps=1, **options)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that sends a signal")
def test_ctrl_c_ends_a_run_that_would_take_days():
    cp.als(W, [MIRRORED], sweeps=1)
    usual = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    with pytest.raises(KeyboardInterrupt):
        cp.als(W, [MIRRORED], sweeps=10**12, tolerance=0)
    signal.signal(signal.SIGALRM, usual)
