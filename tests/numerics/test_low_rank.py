from itertools import islice

import numpy as np
import pytest

from figwright.numerics import far_field, low_rank, matrices
from figwright.numerics.subspaces import singular_values, tail_norm

SIZES = (10, 20, 30, 40)
KAHAN_RATIOS = {
    0.2: (2.98438, 16.7605, 103.320, 639.639),
    0.35: (8.08839, 160.501, 3226.99, 64883.6),
    0.5: (21.0888, 1214.21, 70017.6, 4.03757e6),
}


@pytest.mark.parametrize("seed", range(5))
def test_eckart_young_in_both_norms(seed):
    values = np.geomspace(1, 1e-9, 12)
    matrix = matrices.with_singular_values(values, np.random.default_rng(seed))
    remainders = matrix - np.array(list(low_rank.truncations(matrix, range(12))))
    assert low_rank.spectral_norms(remainders) == pytest.approx(values, rel=0, abs=1e-14)
    tails = np.sqrt(np.cumsum(values[::-1] ** 2))[::-1]
    assert np.linalg.norm(remainders, axis=(1, 2)) == pytest.approx(tails, rel=0, abs=1e-14)


@pytest.mark.parametrize(("cosine", "ratios"), KAHAN_RATIOS.items())
def test_kahans_last_pivot_hides_the_smallest_singular_value(cosine, ratios):
    for size, ratio in zip(SIZES, ratios, strict=True):
        matrix, pivot = matrices.kahan(size, cosine), (1 - cosine**2) ** ((size - 1) / 2)
        assert pivot / singular_values(matrix)[-1] == pytest.approx(ratio, rel=5e-6)
        assert ratio / 2 < matrices.kahan_ratio_bound(size, cosine) < ratio
        tilted = matrices.kahan(size, cosine, tilt=1e-7)
        assert low_rank.column_pivoting(tilted) == (pytest.approx(pivot, rel=1e-5), 0)


def test_pivoting_sorts_a_diagonal():
    assert low_rank.column_pivoting(np.diag([1.0, 2, 3])) == (1, 2)


def test_least_last_pivot_is_the_least_over_every_last_column():
    matrix = matrices.kahan(10, 0.35)
    pivots = [abs(np.linalg.qr(np.roll(matrix, n, axis=1)).R[-1, -1]) for n in range(10)]
    assert low_rank.least_last_pivot(np.linalg.inv(matrix)) == pytest.approx(min(pivots), rel=1e-10)


@pytest.mark.parametrize(
    ("points", "digits", "expected"), [(128, 4, [0.004781, 2.799e-9]), (64, 2, [0.0048, 2.8e-9])]
)
def test_three_routes_at_rank_five(points, digits, expected):
    block = far_field.block(points, 1.0)
    x = (np.arange(points) + 0.5) / points
    assert block == pytest.approx(1 / (x + 2 - x[:, None]), rel=1e-14)
    *_, series = islice(far_field.expansions(points, 1.0), 5)
    assert np.linalg.matrix_rank(series) == 5
    assert far_field.expansion_bound(np.array(5), 1.0) == 0.0625
    errors = np.array([np.linalg.norm(block - series), tail_norm(singular_values(block), 5)])
    assert [float(f"{error:.{digits}g}") for error in errors / np.linalg.norm(block)] == expected


def test_decades_a_rank():
    block = far_field.block(128, 1.0)
    series = [np.linalg.norm(block - partial) for partial in islice(far_field.expansions(128, 1.0), 14)]
    best = [tail_norm(singular_values(block), rank) for rank in range(1, 9)]
    bound = far_field.expansion_bound(np.arange(1, 15), 1.0)
    slopes = [far_field.decades_per_rank(np.array(errors)) for errors in (bound, series, best)]
    assert slopes == pytest.approx([-0.301, -0.360, -1.740], abs=3e-3)


@pytest.mark.parametrize("gap", [0.2, 1.0, 3.0])
def test_singular_values_fall_at_zolotarevs_rate(gap):
    values = singular_values(far_field.block(200, gap))
    assert values[5] / values[4] == pytest.approx(far_field.best_rate(gap), rel=0.02)


def test_deflation_removes_a_matrix_of_the_sketchs_rank():
    rng = np.random.default_rng(0)
    matrix = rng.standard_normal((9, 3)) @ rng.standard_normal((3, 7))
    assert np.abs(low_rank.deflate(matrix, rng.standard_normal((7, 3)))).max() < 1e-12


def test_a_kept_sketch_reports_nothing_and_leaves_most():
    runs = {0: [], 4: [], 8: []}
    for seed in range(40):
        rng = np.random.default_rng(seed)
        matrix = matrices.with_singular_values(1 / np.arange(1, 65), rng)
        for redrawn, done in runs.items():
            done.append(low_rank.deflate_in_rounds(matrix, 8, 5, rng, redrawn=redrawn))
    # Each is indexed by seed, left or reported, and round.
    kept, half, fresh = map(np.array, runs.values())
    assert kept[:, 1, 1:].max() < 1e-13
    assert (kept[:, 0, -1] > fresh[:, 0, -1]).all()
    for run, (low, high) in ((kept, (0.275, 0.44)), (half, (0.170, 0.205)), (fresh, (0.118, 0.133))):
        assert low < np.median(run[:, 0, -1]) < high
    for run, share in ((half, 0.5), (fresh, 1.0)):
        assert np.mean((run[:, 1, 1:] / run[:, 0, 1:]) ** 2) == pytest.approx(share, rel=0.05)
