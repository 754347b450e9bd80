import numpy as np
import pytest
from measuring import measured
from numpy.testing import assert_allclose

import figwright

W = {"target": {"family": "border"}, "rank": 2}
TESTS = ("crossed", "above", "in_band", "boundary", "growing")


def planted(**options):
    return {"target": {"family": "planted", **options}, "rank": options.get("rank", 3)}


# Alarms in 200 runs of an independent implementation, in the order of TESTS.
ALARMS = {
    "W": (W, (195, 194, 194, 198, 195)),
    "rank three": (
        {"target": {"family": "noise", "shape": (2, 2, 2)}, "rank": 2, "negative_hyperdeterminant": True},
        (197, 189, 20, 9, 200),
    ),
    "benign": (planted(), (42, 9, 1, 0, 1)),
    "noisy": (planted(noise=0.1), (129, 68, 3, 0, 5)),
    "collinear": (planted(collinearity=0.9), (3, 0, 0, 0, 0)),
    "very collinear": (planted(collinearity=0.977), (26, 1, 0, 0, 0)),
    "rank two": (planted(shape=(2, 2, 2), rank=2), (34, 20, 3, 1, 6)),
    "near W": ({"target": {"family": "border_sequence", "n": 16}, "rank": 2}, (198, 194, 190, 195, 194)),
}


@pytest.mark.parametrize("name", ALARMS)
def test_each_family_raises_alarms_at_its_known_rate(name):
    case, expected = ALARMS[name]
    results = measured("swamp_diagnosis", cases={name: case})[name]
    counts = np.array([results[test] for test in TESTS])
    pooled = (counts + expected) / 400
    assert np.all(abs(counts - expected) <= 3 * np.sqrt(400 * pooled * (1 - pooled))), counts


def test_the_three_cases_are_told_apart_and_elasticity_on_w_tends_to_a_half():
    results = measured("swamp_diagnosis", runs=50)
    assert results["border"]["boundary"] >= 47
    assert results["collinear"]["slow"] >= 46
    assert results["benign"]["ordinary"] >= 41
    on_w = dict(zip(results["border"]["sweep"], results["border"]["elasticity"], strict=True))
    assert [on_w[50], on_w[200], on_w[2000]] == pytest.approx([0.418, 0.457, 0.486], abs=0.005)


def test_on_w_a_schedule_ends_where_its_last_ridge_puts_it():
    results = measured("ridge_schedule")
    errors = [results[name]["error"] for name in ("unridged", "fast", "slow")]
    assert errors == pytest.approx([0.003726, 0.003748, 0.004265], abs=2e-6)
    floored = results["floored"]
    assert (floored["error"], floored["largest_term"]) == pytest.approx((0.0168762, 3.051650), rel=5e-6)
    assert floored["error"] == pytest.approx(floored["predicted_error"], rel=1e-7)


def test_a_heavy_first_ridge_kills_collinear_terms_and_a_light_one_saves_no_time():
    schedules = {
        "unridged": {},
        "light": {"first": 1e-3, "last": 1e-14},
        "heavy": {"first": 0.1, "last": 1e-14},
    }
    results = measured("ridge_schedule", **planted(collinearity=0.9), schedules=schedules)
    assert [run["lost_a_term"] for run in results.values()] == [0, 0, 24]
    assert results["light"]["exact_after"] == pytest.approx(2225, rel=0.02)
    assert results["unridged"]["exact_after"] == pytest.approx(2170, rel=0.02)


def test_a_heavy_first_ridge_kills_a_term_in_about_a_third_of_benign_fits():
    settings = planted() | {"schedules": {"heavy": {"first": 0.1, "last": 1e-14}}, "starts": 1}
    lost = sum(
        measured("ridge_schedule", seed=seed, **settings)["heavy"]["lost_a_term"] for seed in range(24)
    )
    assert 3 <= lost <= 12


def test_qr_takes_the_same_sweeps_and_lowers_only_the_floor():
    results = measured("step_solvers", sweeps=2400, cosines=[0.99, 0.9999, 0.999999])
    assert 2114 <= results["normal"]["exact_after"] <= 2276
    assert abs(results["normal"]["exact_after"] - results["qr"]["exact_after"]) <= 1
    assert results["gap"] < 1e-12
    assert_allclose(results["condition"], results["exact_condition"], rtol=1e-8)
    assert_allclose(np.log10(results["normal_floor"]), np.log10([4e-15, 4e-14, 4e-13]), atol=0.7)
    assert results["qr_floor"].max() < 1e-15


def test_gauss_newton_reaches_the_terms_that_als_only_approaches_near_w():
    near = {"family": "border_sequence", "n": 16}
    results = measured("step_solvers", target=near, rank=2, sweeps=60, newton_sweeps=60, cosines=[])
    assert results["newton"]["largest_term"] == pytest.approx(16 * (1 + 1 / 256) ** 1.5, rel=1e-6)
    assert results["normal"]["largest_term"] < 8


@pytest.mark.parametrize(
    ("kind", "settings", "error", "message"),
    [
        ("swamp_diagnosis", {"sweeps": 100}, ValueError, "must not exceed sweeps"),
        ("swamp_diagnosis", {"sweeps": 10**9}, ValueError, "runs times sweeps"),
        (
            "swamp_diagnosis",
            {"cases": {"w": W | {"negative_hyperdeterminant": True}}},
            figwright.BadInput,
            "gives no 2×2×2 tensor",
        ),
        ("ridge_schedule", {"schedules": {"up": {"last": 1}}}, ValueError, "above the first"),
        ("step_solvers", {"rank": 7}, figwright.BadInput, "lower the rank"),
    ],
)
def test_impossible_settings_are_refused(kind, settings, error, message):
    with pytest.raises(error, match=message):
        measured(kind, **settings)
