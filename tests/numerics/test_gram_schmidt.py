from functools import partial

import numpy as np
import pytest

from figwright.numerics.constructions import hilbert
from figwright.numerics.gram_schmidt import (
    classical,
    householder,
    modified,
    orthogonality_loss,
    overlaps,
    residual,
)
from figwright.numerics.matrices import with_singular_values

twice = partial(classical, passes=2)


@pytest.mark.parametrize("method", [classical, twice, modified])
def test_a_tall_stack_gets_lapacks_factors_and_is_left_alone(method):
    stack = np.random.default_rng(0).standard_normal((3, 7, 4))
    stack.flags.writeable = False
    basis, triangle = method(stack)
    expected = np.linalg.qr(stack)
    signs = np.sign(np.diagonal(expected.R, axis1=1, axis2=2))
    assert basis == pytest.approx(expected.Q * signs[:, None], abs=1e-13)
    assert triangle == pytest.approx(expected.R * signs[..., None], abs=1e-13)


@pytest.mark.parametrize(
    ("method", "medians"),
    [
        (classical, [3e-14, 2e-10, 1e-6, 9e-3, 1, 2]),
        (modified, [4e-15, 3e-13, 3e-11, 2e-9, 2e-7, 1e-5]),
        (householder, [7e-16] * 6),
        (twice, [4e-16] * 6),
    ],
)
def test_orthogonality_goes_with_a_power_of_the_condition_and_the_residual_never_shows_it(method, medians):
    rng = np.random.default_rng(0)
    spectra = [np.geomspace(1, 10.0**-power, 8) for power in range(2, 13, 2)]
    stack = np.array([[with_singular_values(values, rng) for _ in range(40)] for values in spectra])
    basis, triangle = method(stack)
    assert np.log10(np.median(orthogonality_loss(basis), axis=1)) == pytest.approx(np.log10(medians), abs=0.7)
    assert residual(stack, basis, triangle).max() < 1e-14


def test_on_the_hilbert_matrix_the_last_two_classical_columns_coincide():
    matrix = hilbert((8, 8))
    assert np.linalg.cond(matrix) == pytest.approx(1.526e10, rel=1e-3)
    faults = np.abs(overlaps(classical(matrix)[0]))
    assert faults[6, 7] == pytest.approx(1, abs=1e-3)
    assert 0.05 < faults[5, 6] < 0.28 and 0.05 < faults[5, 7] < 0.28
    assert 7e-8 < np.abs(overlaps(modified(matrix)[0])).max() < 8e-7


@pytest.mark.parametrize("method", [classical, modified])
@pytest.mark.parametrize("matrix", [np.zeros((3, 2)), np.eye(2, 3)])
def test_dependent_columns_are_refused(method, matrix):
    with pytest.raises(ValueError, match="column"):
        method(matrix)
