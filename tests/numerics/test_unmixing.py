import numpy as np
import pytest
from scipy.stats import kurtosis, ortho_group
from sklearn.decomposition import FastICA

from figwright.numerics import unmixing

RNG = np.random.default_rng(0)
SOURCES = unmixing.standardised(np.vstack([RNG.laplace(size=(2, 4000)), RNG.random((2, 4000))]))
MIXES = RNG.standard_normal((4, 4)) @ SOURCES
WHITE = unmixing.whitening(MIXES) @ MIXES


@pytest.mark.parametrize("whiten", [unmixing.pca, unmixing.whitening])
def test_whitening_makes_the_covariance_the_identity(whiten):
    np.testing.assert_allclose(np.cov(whiten(MIXES) @ MIXES, bias=True), np.eye(4), atol=1e-10)


def test_the_cumulant_of_independent_signals_is_diagonal_and_holds_their_kurtoses():
    # Every combination of values occurs once, which makes the samples exactly independent.
    grid = np.meshgrid([0, 1, 5], [0, 1, 2, 9], [0, 1])
    signals = unmixing.standardised(np.reshape(grid, (3, -1)))
    expected = np.zeros((3,) * 4)
    expected[np.diag_indices(3, 4)] = kurtosis(signals, axis=1)
    np.testing.assert_allclose(unmixing.fourth_cumulant(signals), expected, atol=1e-12)
    turn = ortho_group.rvs(3, random_state=0)
    np.testing.assert_allclose(
        unmixing.fourth_cumulant(turn @ signals), unmixing.rotated(expected, turn), atol=1e-12
    )
    found = unmixing.matched(unmixing.jade(turn @ signals), turn @ signals, signals)
    np.testing.assert_allclose(found, turn.T, atol=1e-9)


@pytest.mark.parametrize(("contrast", "fun"), [("cubic", "cube"), ("logcosh", "logcosh")])
def test_fastica_equals_scikit_learns(contrast, fun):
    start = np.random.default_rng(1).standard_normal((4, 4))
    theirs = FastICA(whiten=False, fun=fun, w_init=start, tol=1e-12).fit(WHITE.T).components_
    np.testing.assert_allclose(
        unmixing.fastica(WHITE, start, contrast=contrast, tolerance=1e-12), theirs, atol=1e-9
    )


def test_a_tenth_of_another_signal_leaves_one_part_in_101_of_the_power():
    np.testing.assert_allclose(unmixing.sir(-3 * (WHITE + 0.1 * WHITE[::-1]), WHITE), 10 * np.log10(101))


def test_dependent_mixes_are_refused():
    with pytest.raises(ValueError, match="linearly dependent"):
        unmixing.whitening(MIXES[[0, 1, 0]])


def test_samples_of_sixteen_bits_are_whitened_without_overflow():
    samples = np.rint(MIXES * 30_000 / np.abs(MIXES).max()).astype(np.int16)
    white = unmixing.whitening(samples) @ samples
    np.testing.assert_allclose(white @ white.T / 4000, np.eye(4), atol=1e-10)


def test_taking_the_samples_in_blocks_changes_no_rotation(monkeypatch):
    whole = unmixing.fastica(WHITE, np.eye(4))
    monkeypatch.setattr(unmixing, "BLOCK", 2100)
    np.testing.assert_allclose(unmixing.fastica(WHITE, np.eye(4)), whole, atol=1e-12)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"contrast": "cube"}, '"cubic" or "logcosh"'),
        ({"white": WHITE.T}, "signals are rows"),
        ({"white": WHITE * np.nan}, "NaN"),
        ({"start": np.eye(3)}, "square start"),
    ],
)
def test_fastica_refuses_what_it_cannot_use(change, message):
    with pytest.raises(ValueError, match=message):
        unmixing.fastica(**{"white": WHITE, "start": np.eye(4)} | change)
