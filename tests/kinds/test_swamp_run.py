import numpy as np
import pytest
from measuring import measured

import figwright

KIND = "swamp_run"
W = {"target": {"family": "border"}, "rank": 2}


def after(run, sweep):
    [index] = np.flatnonzero(run["sweep"] == sweep)
    return run["error_trace"][index], run["term_trace"][index]


def test_the_mirrored_start_follows_the_seed_free_swamp():
    run = measured(KIND, cases={"w": W | {"start": "mirrored"}})["w"]
    assert after(run, 200) == pytest.approx((1.434969e-2, 3.290083), rel=1e-6)
    assert after(run, 3000) == pytest.approx((3.725088e-3, 6.285031), rel=1e-6)
    assert (run["error"], run["largest_term"]) == pytest.approx((1.443268e-3, 10.037883), rel=1e-6)
    assert run["power"] == pytest.approx(2.0387, abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_a_random_start_ends_in_the_same_swamp_while_a_benign_fit_ends_exact(seed):
    swamp, benign = measured(KIND, seed=seed).values()
    assert swamp["error"] * swamp["largest_term"] ** 2 == pytest.approx(0.1454, abs=1e-4)
    assert (after(swamp, 20_000)[1] ** 4 - after(swamp, 10_000)[1] ** 4) / 10_000 == pytest.approx(
        0.5043, abs=2e-4
    )
    assert 2.02 < swamp["power"] < 2.04
    assert 1.9 < swamp["growth"] < 5.6
    assert swamp["least_cosine"] < -0.98
    assert benign["error"] < 1e-14
    assert benign["power"] is None
    assert 0.2 < benign["growth"] < 1.3


def test_error_times_term_squared_tends_to_one_over_four_root_three():
    run = measured(KIND, cases={"w": W}, sweeps=200_000)["w"]
    late = run["sweep"] >= 200
    excess = run["error_trace"][late] * run["term_trace"][late] ** 2 * 4 * np.sqrt(3) - 1
    assert np.all(np.diff(excess) < 0)
    assert 0 < excess[-1] < 0.003


def test_a_ridge_stops_the_growth():
    run = measured(KIND, cases={"w": W | {"ridge": 1e-2}}, sweeps=1000)["w"]
    assert (run["error"], run["largest_term"]) == pytest.approx((0.0786200, 1.614289), rel=1e-6)
    assert run["power"] is None


def test_another_case_leaves_a_case_alone():
    together = measured(KIND, cases={"first": W, "second": W}, sweeps=50)
    np.testing.assert_equal(together["second"], measured(KIND, cases={"second": W}, sweeps=50)["second"])
    assert together["first"]["error"] != together["second"]["error"]


def test_the_mirrored_start_is_refused_for_another_shape():
    with pytest.raises(figwright.BadInput, match="2×2×2"):
        measured(KIND, cases={"large": {"start": "mirrored"}})
