import numpy as np
import pytest
from numpy.testing import assert_allclose

from figwright.numerics import cp
from figwright.numerics.border import mirrored_start
from figwright.numerics.constructions import border_factors, planted_factors
from figwright.numerics.qr_als import als_by_qr


def test_qr_walks_into_the_same_swamp():
    fit = als_by_qr(cp.reconstruct(border_factors()), mirrored_start(), sweeps=200)
    assert (fit.error, fit.largest_term) == pytest.approx((1.434969e-2, 3.290083), rel=1e-6)


@pytest.mark.parametrize("shape", [(5, 4), (4, 5, 6), (3, 4, 2, 3)])
def test_qr_takes_the_steps_of_the_normal_equations(shape):
    rng = np.random.default_rng(0)
    tensor, start = rng.standard_normal(shape), planted_factors(shape, 3, rng)
    (normal,) = cp.als(tensor, [start], sweeps=20, tolerance=0, trace=True)
    assert_allclose(als_by_qr(tensor, start, sweeps=20).error_trace, normal.error_trace, rtol=1e-11)


def test_qr_stays_at_rounding_when_terms_are_nearly_parallel():
    planted = planted_factors((6, 6, 6), 3, np.random.default_rng(0), collinearity=0.999999)
    assert als_by_qr(cp.reconstruct(planted), planted, sweeps=50).error_trace.max() < 3e-15


def test_more_terms_than_equations_and_a_zero_tensor_are_fitted_exactly():
    start = planted_factors((2, 2, 2), 5, np.random.default_rng(0))
    assert als_by_qr(cp.reconstruct(border_factors()), start, sweeps=3).error < 1e-14
    assert als_by_qr(np.zeros((2, 2, 2)), start, sweeps=3).stop == "vanished"
