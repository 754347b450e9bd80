import numpy as np
import pytest
from measuring import measured

SEEDS = range(15)


def median(runs, read):
    return np.median([read(run) for run in runs])


def test_no_rival_beats_the_truncated_svd():
    results = measured("eckart_young", size=10)
    assert results["error"] == pytest.approx(10.0 ** -np.arange(1, 10), rel=0, abs=1e-14)
    assert results["discrepancy"] < 1e-14
    assert results["closer_rivals"] == 0
    assert (results["best_rival"] >= results["error"]).all()


def test_noise_fills_the_rank_but_leaves_a_gap():
    runs = [measured("numerical_rank", seed=seed) for seed in SEEDS]
    assert {tuple(run["ranks"]) for run in runs} <= {(9, 4), (10, 4)}
    assert 6.2e6 < median(runs, lambda run: run["gap"]) < 9.2e6
    assert max(run["largest_shift"] for run in runs) <= 2e-8


def test_kahans_ratio_stays_right_far_below_the_floor_of_the_svd():
    results = measured("kahan_pivoting", sizes=[40, 10, 200])
    assert results["ratio"][:2] == pytest.approx([64883.6, 8.08839], rel=1e-6)
    assert results["ratio"][2] == pytest.approx(64883.6 * 1.35**160, rel=1e-5)
    assert not results["moved"].any()


def test_the_three_routes_and_their_slopes():
    results = measured("block_rank_routes")
    routes = [results[route][4] for route in ("bound", "expansion", "svd")]
    assert routes == pytest.approx([0.0625, 0.004781, 2.799e-9], rel=2e-4)
    assert list(results["slopes"].values()) == pytest.approx([-0.301, -0.360, -1.740], abs=5e-3)


def test_the_losses_have_the_powers_two_one_and_zero():
    results = measured("orthogonality_loss", size=12)
    powers = {name: method["power"] for name, method in results.items()}
    assert powers == pytest.approx({"classical": 2, "modified": 1, "twice": 0, "householder": 0}, abs=0.2)


def test_the_two_triangles_agree_in_norm_but_not_in_their_last_entry():
    results = measured("gram_schmidt_panel")
    assert 1e-7 < results["triangle_difference"] < 1e-5
    assert results["last_pivot_ratio"] > 100
    assert np.log10(results["classical"]["worst"] / results["modified"]["worst"]) == pytest.approx(
        6.5, abs=0.6
    )


def test_the_three_sketches_share_a_first_round_and_none_beats_the_optimum():
    results = measured("sketch_and_deflate")
    assert results["optimum"][-1] == pytest.approx(0.0751, abs=5e-5)
    assert results["kept"]["left"][1] == results["half"]["left"][1] == results["fresh"]["left"][1]
    assert (results["fresh"]["left"][1:] > results["optimum"][1:]).all()


def test_filters_recover_a_signal_that_the_exact_inverse_buries():
    runs = [measured("filter_factors", seed=seed) for seed in SEEDS]
    for name, (low, high) in {
        "tikhonov": (0.11, 0.20),
        "truncation": (0.11, 0.28),
        "unfiltered": (7e7, 1.6e9),
    }.items():
        assert low < np.median([run[name]["error"] for run in runs]) < high


def test_without_noise_truncation_loses_exactly_what_it_drops():
    results = measured("filter_factors", size=200, noise=0)
    assert results["truncation"]["error"] == pytest.approx(results["unseen"], rel=1e-8)


def test_the_gap_moves_the_vector_and_not_the_plane():
    runs = [measured("eigenvector_sensitivity", seed=seed) for seed in SEEDS]
    for name, (low, high) in {
        "shift": (1, 2.4),
        "plane_angle": (1, 1.01),
        "vector_angle": (1.2e4, 3.9e5),
    }.items():
        assert low <= np.median([run[name].max() / run[name].min() for run in runs]) < high
    pair = measured("eigenvector_sensitivity", coupling="pair")
    assert pair["vector_angle"] == pytest.approx(np.arctan(2e-6 / np.logspace(-9, -2, 8)) / 2, rel=1e-8)


@pytest.mark.parametrize(
    ("kind", "settings", "message"),
    [
        ("numerical_rank", {"rank": 10}, "below size"),
        ("sketch_and_deflate", {"rounds": 8}, "nothing is left"),
    ],
)
def test_settings_that_leave_nothing_to_measure_are_refused(kind, settings, message):
    with pytest.raises(ValueError, match=message):
        measured(kind, **settings)
