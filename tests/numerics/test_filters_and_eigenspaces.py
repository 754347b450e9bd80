import numpy as np
import pytest
from scipy.linalg import subspace_angles

from figwright.numerics import eigenspaces, filters, matrices


def test_the_blur_keeps_half_its_singular_values():
    values = np.linalg.svdvals(matrices.gaussian_blur(64, 2.5))
    assert values[-1] == pytest.approx(1.74e-13, rel=5e-3, abs=0)
    assert filters.truncation_factors(values, 1e-3).sum() == 32


def test_the_filters_are_the_penalised_solution_and_the_pseudoinverse():
    rng = np.random.default_rng(0)
    matrix, data = rng.standard_normal((9, 5)), rng.standard_normal(9)
    svd = np.linalg.svd(matrix, full_matrices=False)
    penalised = np.linalg.solve(matrix.T @ matrix + 4 * np.eye(5), matrix.T @ data)
    assert filters.filtered_solution(svd, data, filters.tikhonov_factors(svd.S, 2)) == pytest.approx(
        penalised
    )
    assert filters.tikhonov_solution(matrix, data, 2) == pytest.approx(penalised)
    truncated = filters.filtered_solution(svd, data, filters.truncation_factors(svd.S, 0.6 * svd.S[0]))
    assert truncated == pytest.approx(np.linalg.pinv(matrix, 0.6) @ data)


def test_a_zero_singular_value_contributes_nothing():
    assert filters.filtered_solution(np.linalg.svd(np.diag([2.0, 0])), np.ones(2), np.ones(2)).tolist() == [
        0.5,
        0,
    ]


@pytest.mark.parametrize("gap", [1e-9, 1e-6, 1e-2])
def test_a_coupled_pair_turns_by_half_an_arctangent(gap):
    change = np.array([[0, 1e-6], [1e-6, 0]])
    turned = np.linalg.eigh(np.diag([1, 1 + gap]) + change).eigenvectors
    expected = pytest.approx(np.arctan(2e-6 / gap) / 2, rel=1e-8)
    assert eigenspaces.largest_angle(np.eye(2, 1), turned[:, :1]) == expected
    assert eigenspaces.pair_angle(gap, change) == expected


@pytest.mark.parametrize("norm", [1e-12, 1e-3, 0.9, 5])
def test_a_plane_turns_as_scipy_says_and_within_the_davis_kahan_bound(norm):
    change = matrices.perturbation(5, norm, np.random.default_rng(0), symmetric=True)
    plane = np.linalg.eigh(np.diag([1, 1, 3, 4, 5]) + change).eigenvectors[:, :2]
    angle = eigenspaces.largest_angle(np.eye(5, 2), plane)
    assert angle == pytest.approx(subspace_angles(np.eye(5, 2), plane)[0], rel=1e-8, abs=1e-15)
    assert 0 < angle <= eigenspaces.davis_kahan_bound(norm, 2)
