import numpy as np
import pytest
from scipy.optimize import minimize

from figwright.numerics.border import penalised_optimum


@pytest.mark.parametrize("weight", [1e-6, 1e-4, 1e-2, 1e-1, 1])
def test_the_cubic_gives_the_minimum_over_size_and_angle(weight):
    def misfit(size, angle):
        return 3 * (1 - 2 * size * np.cos(angle) ** 2 * np.sin(angle)) ** 2 + 4 * size**2 * np.sin(angle) ** 6

    size, angle = minimize(
        lambda x: misfit(*x) + 2 * weight * x[0] ** 2, [1, 0.5], method="Nelder-Mead", tol=1e-12
    ).x
    assert penalised_optimum(weight) == pytest.approx((np.sqrt(misfit(size, angle) / 3), size), rel=1e-6)


def test_a_light_penalty_costs_its_cube_root():
    error, size = penalised_optimum(1e-18)
    assert error == pytest.approx(16e-18 ** (1 / 3) / (4 * np.sqrt(3)), rel=1e-5)
    assert size == pytest.approx(16e-18 ** (-1 / 6), rel=1e-5)


def test_no_penalty_has_no_optimum():
    with pytest.raises(ValueError, match="no pair"):
        penalised_optimum(0)
