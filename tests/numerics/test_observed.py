"""CP on observed cells, and non-negative CP."""

import numpy as np
import pytest
from scipy.optimize import nnls

from figwright.numerics import cp
from figwright.numerics.decompose import decompose
from figwright.numerics.observed import Cells, observed_als


def planted(shape, rank, share=1.0):
    rng = np.random.default_rng(0)
    factors = [rng.standard_normal((length, rank)) for length in shape]
    return np.where(rng.random(shape) < share, cp.reconstruct(factors), np.nan), factors


def starts(shape, rank, count=4):
    return cp.random_starts(np.random.default_rng(1), shape, rank, count)


@pytest.mark.parametrize(("shape", "share"), [((8, 9, 7), 0.6), ((5, 6, 4, 5), 0.5), ((40, 40, 40), 0.08)])
def test_the_holes_of_a_planted_tensor_are_filled_exactly(shape, share):
    tensor, factors = planted(shape, 2, share)
    fit = cp.best_fit(decompose(tensor, starts(shape, 2), sweeps=300))
    assert fit.stop == "converged"
    np.testing.assert_allclose(fit.to_tensor(), cp.reconstruct(factors), atol=1e-8)


@pytest.mark.parametrize("options", [{}, {"ridge": 0.01}, {"ridge": [0.1, 0.01], "penalty": "terms"}])
@pytest.mark.parametrize("shape", [(5, 6), (5, 6, 4), (3, 4, 1, 5)])
def test_with_every_cell_observed_it_is_als(shape, options):
    tensor, begun = planted(shape, 4)[0], [cp.balanced(start) for start in starts(shape, 2)]
    options = options | {"sweeps": 10, "tolerance": 0, "trace": True}
    pairs = zip(
        observed_als(Cells.of(tensor), begun, **options), cp.als(tensor, begun, **options), strict=True
    )
    for ours, theirs in pairs:
        np.testing.assert_allclose(ours.error_trace, theirs.error_trace, rtol=1e-7)
        np.testing.assert_allclose(ours.to_tensor(), theirs.to_tensor(), atol=1e-6)


def test_the_error_is_relative_and_over_the_observed_cells():
    tensor, _ = planted((6, 7, 5), 4, 0.7)
    fit = decompose(tensor, starts(tensor.shape, 2, 1), sweeps=20)[0]
    assert fit.error == pytest.approx(
        np.sqrt(np.nansum((tensor - fit.to_tensor()) ** 2) / np.nansum(tensor**2))
    )


def test_shrinkage_soft_thresholds_a_matrix():
    matrix, _ = planted((6, 7), 3)
    fit = observed_als(Cells.of(matrix), starts((6, 7), 1, 1), sweeps=500, shrinkage=0.5)[0]
    assert fit.largest_term == pytest.approx(np.linalg.norm(matrix, 2) - 0.5)


@pytest.mark.parametrize("share", [1.0, 0.8])
def test_each_row_of_a_nonnegative_fit_solves_its_nonnegative_least_squares(share):
    tensor, _ = planted((7, 8, 9), 6, share)
    fit = decompose(tensor, starts(tensor.shape, 4, 1), sweeps=5, nonnegative=True)[0]
    design = cp.khatri_rao(fit.factors[:2])
    assert min(factor.min() for factor in fit.factors) == 0
    for row, found in zip(cp.unfold(tensor, 2), fit.factors[2] * fit.weights, strict=True):
        np.testing.assert_allclose(found, nnls(design[~np.isnan(row)], row[~np.isnan(row)])[0], atol=1e-7)


@pytest.mark.parametrize("scale", [1e-90, 1e90])
def test_the_scale_of_the_data_changes_only_the_weights(scale):
    tensor, _ = planted((6, 7, 5), 3, 0.8)
    plain, scaled = (decompose(tensor * s, starts(tensor.shape, 2, 1), sweeps=30)[0] for s in (1, scale))
    np.testing.assert_allclose(scaled.weights / scale, plain.weights)


def test_a_tensor_too_large_to_hold_is_fitted_from_its_cells():
    indices = np.array(list(np.ndindex(4, 4, 4))).T * 5000
    cells = Cells((20_000,) * 3, indices, np.prod(1 + indices / 5000, axis=0))
    fit = observed_als(cells, starts(cells.shape, 1, 1), sweeps=10)[0]
    assert fit.error < 1e-12
    assert np.count_nonzero(fit.factors[0]) == 4


def test_where_nothing_can_be_fitted_the_terms_vanish():
    for tensor, error in [(np.zeros((3, 3, 3)), 0), (-np.ones((3, 3, 3)), 1)]:
        fit = decompose(tensor, starts(tensor.shape, 2, 1), sweeps=10, nonnegative=True)[0]
        assert (fit.stop, fit.error, fit.largest_term) == ("vanished", error, 0)
    with pytest.raises(ValueError, match="at least one observed cell"):
        decompose(np.full((2, 2, 2), np.nan), starts((2, 2, 2), 1), sweeps=1)


@pytest.mark.parametrize(
    ("indices", "message"),
    [
        ([[0, 0], [1, 1]], "more than once"),
        ([[0, 50], [1, 1]], "inside the shape"),
        ([[0, -1], [1, 1]], "inside the shape"),
        ([[0, 0.5], [1, 1]], "whole numbers"),
        ([[0, 1, 2], [0, 1, 2]], "a column for each value"),
    ],
)
@pytest.mark.parametrize("shape", [(2, 2), (50, 50)])
def test_cells_that_name_no_tensor_are_refused(shape, indices, message):
    with pytest.raises(ValueError, match=message):
        observed_als(Cells(shape, indices, [1, 2]), starts(shape, 1), sweeps=1)


def test_keeping_a_trace_changes_no_fit():
    tensor, _ = planted((6, 7, 5), 3, 0.8)
    plain, traced = (
        decompose(tensor, starts(tensor.shape, 2, 1), sweeps=20, tolerance=0, trace=trace)[0]
        for trace in (False, True)
    )
    assert plain.error == traced.error == traced.error_trace[-1]
