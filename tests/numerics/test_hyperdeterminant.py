from fractions import Fraction

import numpy as np
import pytest

from figwright.numerics.hyperdeterminant import hyperdeterminant, plane_signs, positive_area
from figwright.numerics.orbits import ORBITS, census, classify, orbit_dimension, unfolding_ranks

W = (np.indices((2, 2, 2)).sum(axis=0) == 1).astype(int)
CORNERS = (1, 1, 1), (0, 0, 0)


def change_bases(tensor, bases):
    return np.einsum("ia,jb,kc,abc->ijk", *bases, tensor)


def test_it_is_positive_just_when_the_pencil_has_real_eigenvalues():
    tensors = np.random.default_rng(0).standard_normal((500, 2, 2, 2))
    eigenvalues = np.linalg.eigvals(np.linalg.solve(tensors[:, 0], tensors[:, 1]))
    np.testing.assert_array_equal(hyperdeterminant(tensors) > 0, eigenvalues[:, 0].imag == 0)


def test_a_change_of_basis_multiplies_it_by_the_squared_determinants():
    rng = np.random.default_rng(1)
    tensor, bases = rng.standard_normal((2, 2, 2)), rng.standard_normal((3, 2, 2))
    expected = hyperdeterminant(tensor) * np.prod(np.linalg.det(bases)) ** 2
    assert hyperdeterminant(change_bases(tensor, bases)) == pytest.approx(expected)


@pytest.mark.parametrize(("x", "y"), [(10**12, 10**12 + 1), (Fraction(-4, 9), 3)])
def test_through_w_it_is_exactly_x2_y2_plus_4x(x, y):
    assert hyperdeterminant(np.array([y, 1, 1, 0, 1, 0, 0, x]).reshape(2, 2, 2)) == x**2 * y**2 + 4 * x


def test_another_shape_is_refused():
    with pytest.raises(ValueError, match="2×2×2"):
        hyperdeterminant(np.ones((2, 2, 3)))


def test_a_zero_in_the_plane_is_found_though_its_coordinates_are_not_floats():
    signs = plane_signs(W, *CORNERS, span=3.1, cells=31)
    # Centres are multiples of 1/5: the line x = 0, and x = −4/y² at (−1, ±2).
    assert np.all(signs[:, 15] == 0)
    assert signs[25, 10] == signs[5, 10] == 0
    assert np.count_nonzero(signs == 0) == 33


def test_the_positive_area_through_w_has_its_closed_form():
    assert positive_area(W, *CORNERS, span=2) == pytest.approx(1 / 2 + (6 - 4 * np.sqrt(2)) / 8, abs=1e-8)


@pytest.mark.parametrize("across", [(0, 0, 1), (0, 1, 1), (1, 1, 1)])
@pytest.mark.parametrize(
    "base", [W, np.zeros((2, 2, 2)), np.random.default_rng(2).standard_normal((2, 2, 2))]
)
def test_counted_cells_approach_the_positive_area(base, across):
    signs = plane_signs(base, across, (0, 0, 0), span=3, cells=200)
    assert np.mean(signs > 0) == pytest.approx(positive_area(base, across, (0, 0, 0), span=3), abs=0.01)


def test_the_orbits_have_their_known_invariants():
    assert [orbit_dimension(orbit.tensor) for orbit in ORBITS] == [0, 4, 5, 5, 5, 7, 8, 8]
    assert [hyperdeterminant(orbit.tensor) for orbit in ORBITS] == [0, 0, 0, 0, 0, 0, 1, -4]
    ranks = ["".join(map(str, unfolding_ranks(orbit.tensor))) for orbit in ORBITS]
    assert ranks == ["000", "111", "122", "212", "221", "222", "222", "222"]


@pytest.mark.parametrize("orbit", ORBITS, ids=lambda orbit: orbit.name)
def test_a_change_of_basis_keeps_the_orbit(orbit):
    bases = np.array([[[2, 1], [7, 4]], [[0, 3], [-1, 5]], [[100, 99], [101, 100]]])
    assert classify(change_bases(orbit.tensor, bases) / 10) is orbit


def test_small_integer_tensors_fall_into_the_orbits_in_their_known_numbers():
    assert census([0, 1]).tolist() == [1, 27, 18, 18, 18, 40, 130, 4]
    assert census([-1, 0, 1]).tolist() == [1, 128, 192, 192, 192, 960, 4352, 544]
