import numpy as np
import pytest
from measuring import drawn, measured
from numpy.testing import assert_allclose

import figwright


def shaped(family, *shape):
    return {"family": family, "shape": shape or (12, 12, 12)}


@pytest.mark.parametrize(
    ("family", "norm", "leading", "ranks"),
    [
        ("hilbert", 3.2700, [3.2042, 3.2022, 3.2006], [8, 8, 8]),
        ("smooth", 2.7754, [2.7550, 2.7541, 2.7533], [7, 7, 8]),
    ],
)
def test_each_unfolding_has_the_tensors_norm_and_its_own_spectrum(family, norm, leading, ranks):
    results = measured("unfolding_spectra", target=shaped(family, 10, 11, 12))
    assert_allclose([results["norm"], *results["spectrum_norms"]], norm, atol=5e-5)
    assert_allclose(results["leading"], leading, atol=5e-5)
    assert results["ranks"].tolist() == ranks


def test_the_eighth_singular_value_of_the_hilbert_tensor_only_just_counts():
    assert measured("unfolding_spectra")["spectra"][0][7] == pytest.approx(1.8e-8, rel=0.01)
    assert measured("unfolding_spectra", tolerance=2e-8)["ranks"].tolist() == [7, 8, 8]


def test_the_hosvd_of_the_hilbert_tensor_climbs_to_its_upper_bound():
    results = measured("hosvd_bounds", ranks=[1, 2, 3, 6, 10])
    errors = [0.246526, 0.0446948, 0.00525827, 1.76658e-6, 1.4406e-12]
    assert_allclose(results["error"], errors, rtol=5e-6, atol=1e-15)
    assert_allclose(results["error"] / results["upper"], [0.6894, 0.8286, 0.9063, 0.9868, 0.9998], atol=1e-4)
    assert results["over_lower"]["error"][-1] == pytest.approx(1.7317, abs=2e-4)
    assert results["between_bounds"]


def test_the_hosvd_of_noise_stays_a_fifth_under_its_upper_bound():
    results = measured("hosvd_bounds", target=shaped("noise"), ranks=[6])
    assert 0.79 <= results["error"][0] / results["upper"][0] <= 0.82
    assert results["lower"][0] < results["improved"][0] < results["error"][0]


@pytest.mark.parametrize(
    ("family", "share", "diagonal_error", "core_error"),
    [
        ("hilbert", 0.94464, 0.2353, 1.767e-6),
        ("smooth", 0.97818, 0.1477, 5.68e-7),
        ("wave", 0.2665, 0.8564, 0),
    ],
)
def test_the_diagonal_of_the_core_leaves_the_error_that_pythagoras_predicts(
    family, share, diagonal_error, core_error
):
    results = measured("core_diagonal", target=shaped(family))
    assert (results["share"], results["diagonal_error"]) == pytest.approx((share, diagonal_error), abs=6e-5)
    assert results["core_error"] == pytest.approx(core_error, rel=1e-3, abs=1e-14)
    assert_allclose(results["diagonal_errors"], results["predicted_errors"], rtol=1e-9)
    assert not results["tied"]


def test_the_core_of_noise_is_not_diagonal_and_is_orthogonal_only_when_whole():
    runs = [measured("core_diagonal", target=shaped("noise"), seed=seed) for seed in range(9)]
    ranges = {"share": (0.0016, 0.135), "diagonal_error": (0.98, 1), "core_error": (0.837, 0.874)}
    for name, (low, high) in (ranges | {"overlap": (0.026, 0.067)}).items():
        assert low < np.median([run[name] for run in runs]) < high
    assert measured("core_diagonal", target=shaped("noise"), rank=12)["overlap"] < 1e-14


def test_the_core_of_a_matrix_is_diagonal_and_equal_singular_values_are_reported():
    assert measured("core_diagonal", target=shaped("noise", 9, 7))["share"] == pytest.approx(1)
    assert measured("core_diagonal", target={"family": "entries"})["tied"]


def test_train_ranks_are_the_ranks_of_the_reshaped_tensor():
    results = measured("train_ranks")
    assert {name: (case["ranks"].tolist(), case["storage"]) for name, case in results.items()} == {
        "product": ([1, 1, 1, 1], 30),
        "sine": ([2, 2, 2, 2], 96),
        "hilbert": ([6, 9, 9, 6], 1206),
        "noise": ([6, 36, 36, 6], 10440),
    }
    for case in results.values():
        assert (case["matrix_ranks"].tolist(), case["entries"]) == (case["ranks"].tolist(), 7776)
        assert case["error"] == pytest.approx(case["discarded"], abs=1e-14)


@pytest.mark.parametrize(("tolerance", "middle"), [(1e-8, 8), (1e-12, 10)])
def test_the_middle_rank_of_the_hilbert_tensor_follows_the_tolerance(tolerance, middle):
    assert measured("train_ranks", tolerance=tolerance)["hilbert"]["ranks"].tolist() == [6, middle, middle, 6]


def test_storage_counts_are_exact_past_sixty_four_bits_and_match_real_arrays():
    results = measured("storage_counts")
    assert [results[name][-1] for name in ("dense", "tucker", "train")] == [20**20, 1_099_511_629_376, 5920]
    for name, sizes in results["counted"].items():
        assert sizes[:4] == [*results[name][:3], None]


def test_a_sine_of_a_sum_costs_four_n_numbers_for_each_further_mode():
    results = measured("train_storage")
    assert results["storage"].tolist() == results["predicted"].tolist() == [24, 48, 72, 96, 120]
    assert results["saving"][-1] == pytest.approx(388.8)
    assert results["error"].max() < 1e-14


@pytest.mark.parametrize(
    ("kind", "settings", "label"),
    [
        ("train_ranks", {"cases": {"matrix": {"target": shaped("noise", 3, 1)}}}, "matrix"),
        ("storage_counts", {"length": 10_000, "order": 64, "rank": 10_000}, "Tucker"),
        ("storage_counts", {"length": 1, "order": 64, "rank": 1}, "Tucker"),
    ],
)
def test_extreme_sizes_are_drawn(kind, settings, label):
    assert label in drawn(kind, **settings)


def test_zero_has_rank_zero_and_no_relative_error():
    zero = {"family": "entries", "values": [[0, 0], [0, 0]]}
    assert measured("unfolding_spectra", target=zero)["ranks"].tolist() == [0, 0]
    with pytest.raises(figwright.BadInput, match="zero"):
        measured("hosvd_bounds", target=zero)
