"""The kinds for voices, ratings and plants, against published values and planted ones."""

import io
import wave
from pathlib import Path

import numpy as np
import pytest
from measuring import drawn, measured
from real_data import real_file

from figwright import BadInput
from figwright.kinds import unmixing
from figwright.targets.ratings import Ratings

VOICES = sorted(map(str, (Path(__file__).parents[2] / "data" / "voices").glob("*.wav")))


def test_the_voices_are_separated_to_the_known_ratios():
    means = measured("unmixing", sources=VOICES)["mean_sir"]
    np.testing.assert_allclose(list(means.values()), [6.06, 3.06, 17.33, 38.24, 43.24, 38.30], atol=5e-3)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_jade_scores_the_same_on_any_mix(seed):
    results = measured("unmixing", seed=seed, sources=VOICES, mixing="random")
    np.testing.assert_allclose(results["sir"]["jade"], [39.85, 40.82, 34.24], atol=5e-3)
    assert results["speakers"]["swapped"] == ["french", "english", "italian"]
    assert max(results["remix_error"].values()) < 1e-12


def test_a_recovered_clip_is_its_source():
    clip = unmixing.measure(unmixing.Settings(sources=VOICES, play=True), np.random.default_rng(0))["clips"][
        1
    ]
    with wave.open(io.BytesIO(clip.content)) as ours, wave.open(VOICES[1]) as theirs:
        assert ours.getframerate() == theirs.getframerate()
        sounds = [np.frombuffer(sound.readframes(ours.getnframes()), "<i2") for sound in (ours, theirs)]
    assert np.corrcoef(sounds)[0, 1] > 0.9999


def test_the_dryers_table_to_its_digits():
    results = measured("plant_inverse", path=str(real_file("dryer2.dat")))
    for found, expected, places in [
        (results["rmse"], [1.610401, 1.328729], 6),
        (results["condition"], [1102.456, 369.127], 3),
        (results["wanted"], [-6.5304, -2.9560, 0.3588], 4),
        (results["lag_zero"], [[-30.522, 56.306, 1262.677], [-69.686, 147.954, 11581.815]], 3),
        (results["stacked"][0], [-2.6075, 3.0712, 0.0056], 4),
        (results["stacked_standardised"][0], [-0.36, 7.49, 23.58], 2),
        (results["steady"][0], [-6.56, 19.01, -5.57], 2),
        ([*results["held_out_rmse"], results["baseline_rmse"]], [2.658, 2.422, 4.576], 3),
        (results["halves"]["lag_zero"][0, :, 2], [5746, -12797], 0),
    ]:
        np.testing.assert_allclose(found, expected, rtol=0, atol=0.5 * 10**-places)


def test_the_ratings_have_4310_cells_and_the_known_errors():
    results = measured("completion", seed=7, path=str(real_file("ml-latest-small.zip")), splits=1)
    assert (results["shape"].tolist(), results["cells"]) == ([80, 80, 8], 4310)
    errors = [results["rmse"][name] for name in ("mean", "bias", "svd", "cp_3", "cp_8")]
    np.testing.assert_allclose(errors, [0.897, 0.761, 0.796, 0.767, 0.767], atol=1e-3)


def test_a_file_like_movielens_100k_is_binned_by_calendar_month(tmp_path):
    december, january, march = 883_612_799, 883_612_800, 888_710_400
    rows = [(9, 5, 1, december), (9, 6, 2, january), (9, 7, 3, march), (4, 6, 4, march), (2, 6, 5, january)]
    (tmp_path / "u.data").write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    cells = Ratings(path=str(tmp_path / "u.data"), users=2, items=2, period="month", periods_per_bin=1).cells(
        None
    )
    assert cells.shape == (2, 2, 4)
    assert (cells.indices.T.tolist(), cells.values.tolist()) == ([[0, 0, 1], [0, 1, 0], [1, 0, 1]], [2, 1, 5])


@pytest.mark.parametrize(
    ("kind", "settings", "message"),
    [
        ("plant_inverse", {"path": "log.txt"}, 'log.txt, row 4: "1 2 x'),
        ("plant_inverse", {"lags": [200]}, "do not determine 200 lags"),
        ("plant_inverse", {"time": 5000}, "`time` and `train` must be less"),
        ("completion", {"users": 2, "items": 2}, "needs 20"),
        ("completion", {"path": "absent.csv"}, "absent.csv cannot be read"),
        ("unmixing", {"sources": ["log.txt"] * 3}, "log.txt: this is not a WAV file"),
        ("unmixing", {"sources": VOICES[:1] * 3}, "a copy or a mix"),
        ("unmixing", {"sources": VOICES, "samples": 10**6}, "`samples` asks for 1,000,000"),
    ],
)
def test_unusable_data_is_refused(kind, settings, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("log.txt").write_text("t a b c d e f\n1 2 3 4 5 6 7\n\n1 2 x 4 5 6 7\n")
    with pytest.raises(BadInput, match=message):
        measured(kind, **settings)


@pytest.mark.parametrize(
    ("kind", "settings", "label"),
    [
        ("mixed_signals", {"samples": 100}, "mix 3"),
        ("cumulant_rotation", {"show": "entries"}, "After JADE"),
        ("unmixing", {"show": "gains"}, "Another exact inverse"),
        ("ratings_overview", {"users": 2}, "By rating"),
        ("completion_spread", {"ranks": [1], "penalties": [1], "show": "hole"}, "penalty 1"),
        ("plant_log", {"inputs": {"heat": 1}}, "heat"),
        ("impulse_response", {"lags": 1}, "effect on output 3"),
        ("plant_inverse", {"inputs": {"heat": 1}, "lags": [1], "show": "halves"}, "steady state"),
    ],
)
def test_each_kind_draws_simulated_data_at_its_edges(kind, settings, label):
    assert label in drawn(kind, **settings)
