import numpy as np
import pytest

from figwright.numerics import cp
from figwright.numerics.border import mirrored_start
from figwright.numerics.constructions import border_factors
from figwright.numerics.elasticity import elasticity, growth_exponent, verdict

SWEEPS = np.arange(1.0, 201)


def test_power_laws_give_the_ratio_of_their_exponents():
    assert elasticity(SWEEPS**-0.5, SWEEPS**0.3, [3, 50], [7, 200]) == pytest.approx([0.6, 0.6])
    assert growth_exponent(SWEEPS**0.3, 51) == pytest.approx(0.3)


@pytest.mark.parametrize("errors", [1e-12 / SWEEPS, 0 * SWEEPS, 0.1 + 0 * SWEEPS, SWEEPS])
def test_elasticity_is_zero_unless_an_inexact_fit_is_improving(errors):
    assert elasticity(errors, SWEEPS, 100, 200) == 0


def test_three_kinds_of_run_get_three_verdicts():
    errors = np.array([SWEEPS**-0.5, 0.99**SWEEPS, 0.9**SWEEPS])
    terms = np.array([SWEEPS**0.25, SWEEPS**0, SWEEPS**0])
    assert list(verdict(errors, terms, 200)) == ["boundary", "slow", "ordinary"]


def test_on_w_elasticity_tends_to_a_half_and_terms_grow_as_the_fourth_root():
    (fit,) = cp.als(cp.reconstruct(border_factors()), [mirrored_start()], sweeps=2000, trace=True)
    assert elasticity(fit.error_trace, fit.term_trace, 1000, 2000) == pytest.approx(0.486, abs=1e-3)
    assert growth_exponent(fit.term_trace, 2000) == pytest.approx(0.25, abs=0.01)


def test_columns_that_share_a_vector_seldom_raise_an_alarm():
    rng = np.random.default_rng(0)
    verdicts = []
    for start in cp.random_starts(rng, (6, 6, 6), 3, 100):
        factors = rng.standard_normal((3, 6, 1)) + 0.3 * rng.standard_normal((3, 6, 3))
        (fit,) = cp.als(cp.reconstruct(factors), [start], sweeps=200, tolerance=0, trace=True)
        verdicts.append(verdict(fit.error_trace, fit.term_trace, 200))
    assert verdicts.count("boundary") <= 2


def test_a_window_outside_the_trace_is_refused():
    with pytest.raises(ValueError, match="sweeps 1 to 200"):
        elasticity(SWEEPS, SWEEPS, 0, 10)
