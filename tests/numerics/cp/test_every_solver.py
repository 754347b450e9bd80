"""What must hold for each solver on each problem."""

import copy
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from figwright.numerics import cp
from figwright.numerics.constructions import planted_factors, with_noise

every_solver = pytest.mark.parametrize("solve", [cp.als, cp.gauss_newton])


def planted(shape=(6, 5, 4), rank=2, count=3, collinearity=0.0):
    rng = np.random.default_rng(0)
    truth = planted_factors(shape, rank, rng, collinearity=collinearity)
    return cp.reconstruct(truth), cp.random_starts(rng, shape, rank, count), truth


def starts_for(tensor, rank):
    return cp.random_starts(np.random.default_rng(0), np.shape(tensor), rank, 3)


def assert_sound(fit, tensor):
    assert all(np.isfinite(factor).all() for factor in fit.factors)
    assert fit.error == pytest.approx(cp.relative_error(tensor, fit.factors, fit.weights), abs=1e-12)
    np.testing.assert_allclose(cp.term_sizes(fit.factors), fit.weights > 0, atol=1e-14)


@every_solver
@pytest.mark.parametrize(
    ("shape", "rank", "collinearity"),
    [
        ((6, 6, 6), 3, 0),
        ((6, 6, 6), 3, 0.9),
        ((7, 5, 3), 1, 0),
        ((120, 9, 3), 4, 0),
        ((5, 5, 5), 6, 0),
        ((5, 4, 6, 3), 3, 0),
        ((3, 3, 3, 3, 3), 2, 0.5),
    ],
    ids=str,
)
def test_planted_terms_are_found(solve, shape, rank, collinearity):
    tensor, starts, truth = planted(shape, rank, 6, collinearity)
    fit = cp.best_fit(solve(tensor, starts, sweeps=5000))
    assert_sound(fit, tensor)
    assert fit.stop == "converged"
    assert fit.error < 1e-8
    assert cp.agreement(fit.factors, truth) > 1 - 1e-9


@every_solver
def test_the_fit_of_a_matrix_has_the_error_of_its_truncated_svd(solve):
    matrix = np.random.default_rng(0).standard_normal((12, 9))
    values = np.linalg.svd(matrix, compute_uv=False)
    for fit in solve(matrix, starts_for(matrix, 3), sweeps=5000):
        assert fit.error == pytest.approx(np.linalg.norm(values[3:]) / np.linalg.norm(values), rel=1e-8)


@every_solver
def test_a_noisy_fit_is_a_stationary_point(solve):
    tensor, starts, _ = planted((20, 15, 10), 3)
    tensor = with_noise(tensor, 0.5, np.random.default_rng(1))
    fit = cp.best_fit(solve(tensor, starts, sweeps=2000))
    for mode in range(3):
        others = cp.khatri_rao(fit.factors[:mode] + fit.factors[mode + 1 :])
        assert np.abs(cp.unfold(tensor - fit.to_tensor(), mode) @ others).max() < 1e-5 * np.linalg.norm(
            tensor
        )


@every_solver
@pytest.mark.parametrize(
    ("tensor", "rank"),
    [
        (np.ones((4, 5, 6)), 1),
        (np.ones((4, 5, 6)), 3),
        (np.arange(8.0).reshape(2, 2, 2), 9),
        (np.arange(12.0).reshape(3, 4), 6),
        (np.arange(20.0).reshape(1, 4, 5), 2),
        (np.full((1, 1, 1), -3.0), 2),
    ],
    ids=["ones", "ones overfitted", "rank above all", "matrix overfitted", "a mode of one", "one entry"],
)
def test_singular_normal_equations_still_give_an_exact_fit(solve, tensor, rank):
    for fit in solve(tensor, starts_for(tensor, rank), sweeps=500):
        assert_sound(fit, tensor)
        assert fit.error < 1e-10
        assert fit.stop == "converged"


@every_solver
def test_the_zero_tensor_is_fitted_by_no_terms(solve):
    tensor = np.zeros((3, 4, 5))
    for fit in solve(tensor, starts_for(tensor, 2), sweeps=10):
        assert_sound(fit, tensor)
        assert (fit.error, fit.live_terms, fit.stop) == (0, 0, "vanished")


@every_solver
def test_a_start_with_a_dead_term_gives_a_finite_fit(solve):
    tensor, starts, _ = planted(rank=3)
    starts[0][2][:, 1] = 0
    starts[1] = [np.zeros_like(factor) for factor in starts[1]]
    fits = solve(tensor, starts, sweeps=200)
    for fit in fits:
        assert_sound(fit, tensor)
    assert (fits[0].live_terms, fits[1].error, fits[1].stop) == (2, 1, "vanished")


@every_solver
@pytest.mark.parametrize("scale", [1e-300, 1e-150, 1e-29, 1e29, 1e150, 1e300])
def test_the_scale_of_the_tensor_and_of_the_starts_only_scales_the_weights(solve, scale):
    tensor, starts, _ = planted()
    tensor = with_noise(tensor, 0.1, np.random.default_rng(1))
    (plain,) = solve(tensor, starts[:1], sweeps=500)
    (scaled,) = solve(tensor * scale, [[factor / scale for factor in starts[0]]], sweeps=500)
    assert scaled.error == pytest.approx(plain.error, rel=1e-9)
    np.testing.assert_allclose(scaled.weights, plain.weights * scale, rtol=1e-5)


@every_solver
@pytest.mark.parametrize(
    "disguise",
    [
        np.asfortranarray,
        lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
        lambda array: array.astype(np.int16),
        lambda array: array.astype(np.float32),
        lambda array: array.astype(">f8"),
        lambda array: np.broadcast_to(array, array.shape),
        np.ndarray.tolist,
    ],
    ids=["fortran", "strided", "integer", "single", "big-endian", "read-only", "lists"],
)
def test_how_the_numbers_are_stored_changes_nothing(solve, disguise):
    tensor, (start, *_), _ = planted()
    tensor, start = np.round(9 * tensor), [np.round(9 * factor) for factor in start]
    (plain,) = solve(tensor, [start], sweeps=5)
    (disguised,) = solve(disguise(tensor), [list(map(disguise, start))], sweeps=5)
    np.testing.assert_array_equal(disguised.weights, plain.weights)


@every_solver
def test_the_inputs_are_not_modified(solve):
    inputs = planted()[:2]
    before = copy.deepcopy(inputs)
    solve(*inputs, sweeps=5)
    np.testing.assert_equal(inputs, before)


@every_solver
def test_a_trace_has_an_entry_for_each_sweep_and_ends_at_the_fit(solve):
    tensor, starts, _ = planted()
    for fit in solve(tensor, starts, sweeps=300, trace=True):
        assert len(fit.error_trace) == len(fit.term_trace) == fit.sweeps
        assert (fit.error_trace[-1], fit.term_trace[-1]) == (fit.error, fit.largest_term)
        assert np.diff(fit.error_trace).max() < 1e-13


@every_solver
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tensor": np.full((6, 5, 4), np.nan)}, "the tensor holds NaN"),
        ({"tensor": np.full((6, 5, 4), -np.inf)}, "the tensor holds NaN or infinity"),
        ({"tensor": np.ones((6, 5, 4), complex)}, "real numbers"),
        ({"tensor": np.ma.masked_all((6, 5, 4))}, "masked"),
        ({"tensor": np.ones(6)}, "two or more modes"),
        ({"tensor": np.ones((6, 0, 4))}, "empty"),
        ({"tensor": np.ones((6, 5, 3))}, "start 0 has factors of shapes"),
        ({"tensor": np.ones((1,) * 33)}, "33 modes"),
        ({"starts": []}, "no starts"),
        ({"starts": planted()[1][0]}, r"write \[start\]"),
        ({"starts": [[np.ones((length, 0)) for length in (6, 5, 4)]]}, "rank"),
        ({"starts": [[np.full((length, 2), np.nan) for length in (6, 5, 4)]]}, "a start holds NaN"),
        ({"sweeps": 0}, "sweeps"),
        ({"sweeps": 2.5}, "sweeps"),
        ({"tolerance": -1}, "tolerance"),
    ],
)
def test_bad_input_is_refused(solve, change, message):
    tensor, starts, _ = planted()
    with pytest.raises(ValueError, match=message):
        solve(**{"tensor": tensor, "starts": starts, "sweeps": 5, **change})


@every_solver
def test_a_large_fit_needs_less_memory_than_a_copy_of_its_tensor(solve):
    solve(*planted()[:2], sweeps=1)
    tensor, starts, _ = planted((200, 200, 200), 5, 2)
    tracemalloc.start()
    solve(tensor, starts, sweeps=2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < tensor.nbytes


def test_the_package_loads_neither_numba_nor_scipy():
    code = "import sys, figwright.numerics.cp; sys.exit('numba' in sys.modules or 'scipy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
