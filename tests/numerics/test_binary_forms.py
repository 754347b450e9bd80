from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figwright.numerics.binary_forms import sylvester


def decomposed(coefficients):
    return sylvester(coefficients, np.random.default_rng(0))


def expanded(powers, degree):
    return [
        comb(degree, k) * sum(w * x ** (degree - k) * y**k for w, x, y in powers) for k in range(degree + 1)
    ]


def triples(form):
    return [(power.weight, power.x, power.y) for power in form.powers]


def test_the_cubic_is_two_cubes():
    form = decomposed([7, -30, 42, -19])
    assert triples(form) == [(-1, 1, -2), (8, 1, -1.5)]
    assert form.unique


def test_the_root_at_infinity_is_not_lost():
    assert triples(decomposed([1, 0, 0, 1])) == [(1, 1, 0), (1, 0, 1)]
    assert triples(decomposed([0, 0, 0, 5])) == [(5, 0, 1)]


def test_a_real_cubic_can_need_complex_cubes():
    assert triples(decomposed([1, 0, -3, 0])) == [(0.5, 1, -1j), (0.5, 1, 1j)]


@pytest.mark.parametrize(("a", "b"), [(1, 1), (2, 1), (1, 4), (2, 2), (3, 5), (1, 19)])
def test_a_monomial_has_rank_one_above_its_larger_exponent(a, b):
    coefficients = [0] * b + [1] + [0] * a
    form = decomposed(coefficients)
    assert (form.border_rank, form.rank, form.unique) == (min(a, b) + 1, max(a, b) + 1, False)
    assert expanded(triples(form), a + b) == pytest.approx(coefficients, abs=1e-8)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.dictionaries(st.integers(-9, 9), st.integers(1, 5), min_size=1, max_size=5), st.integers(0, 3))
def test_planted_powers_come_back(weights, spare):
    planted = [(weights[y], 1, y) for y in sorted(weights)]
    assert triples(decomposed(expanded(planted, 2 * len(planted) - 1 + spare))) == planted


def test_decimals_mean_what_is_written():
    assert decomposed([1, 0.3, 0.03, 0.001]).rank == 1


def test_the_zero_form_has_rank_zero():
    assert decomposed([0, 0, 0]).rank == 0


def test_a_constant_is_refused():
    with pytest.raises(ValueError, match="from 2 to 41 coefficients"):
        decomposed([3])
