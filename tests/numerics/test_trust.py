"""Verdicts on tensors whose answer is known."""

import numpy as np
import pytest
from real_data import real_file

from figwright.numerics import cp, rank_choice, trust
from figwright.numerics.constructions import border_factors, planted_factors, with_noise
from figwright.numerics.hyperdeterminant import hyperdeterminant
from figwright.targets import File


def examine(tensor, rank, starts=10, sweeps=3000, **options):
    begun = cp.random_starts(np.random.default_rng(0), tensor.shape, rank, starts)
    return trust.examine(tensor, begun, sweeps=sweeps, **options)


def planted(shape=(8, 7, 6), rank=3, collinearity=0.0, noise=0.0):
    rng = np.random.default_rng(1)
    return with_noise(
        rng=rng,
        tensor=cp.reconstruct(planted_factors(rng=rng, shape=shape, rank=rank, collinearity=collinearity)),
        level=noise,
    )


def with_holes(tensor):
    return np.where(np.random.default_rng(2).random(tensor.shape) < 0.2, np.nan, tensor)


@pytest.mark.parametrize("scale", [1, 1e30, 1e-30])
@pytest.mark.parametrize(
    ("tensor", "rank", "verdict"),
    [
        (planted(noise=0.05), 3, "stable"),
        (with_holes(planted(noise=0.05)), 3, "stable"),
        (planted(collinearity=0.97), 3, "stable"),
        (planted(rank=2), 3, "start_dependent"),
        (planted(shape=(6, 6)), 3, "start_dependent"),
        (cp.reconstruct(border_factors()), 2, "diverging"),
    ],
    ids=["noisy", "holes", "slow", "spare term", "matrix", "W"],
)
def test_the_verdict_is_the_known_one_at_any_scale(tensor, rank, verdict, scale):
    assert examine(scale * tensor, rank).verdict == verdict


def test_two_terms_diverge_on_a_2x2x2_tensor_just_where_the_hyperdeterminant_is_negative():
    tensors = np.random.default_rng(0).standard_normal((20, 2, 2, 2))
    expected = ["stable" if hyperdeterminant(tensor) > 0 else "diverging" for tensor in tensors]
    assert [examine(tensor, 2).verdict for tensor in tensors] == expected
    assert len(set(expected)) == 2


def test_two_starts_or_unfinished_ones_are_never_stable():
    assert examine(planted(), 3, starts=2).verdict == "undecided"
    assert examine(with_holes(planted(noise=0.05)), 3, sweeps=5).verdict == "undecided"


@pytest.mark.parametrize(("starts", "verdict"), [(9, "stable"), (10, "start_dependent")])
def test_a_third_of_the_starts_must_reach_the_best_fit(starts, verdict):
    # Either term of a diagonal tensor is a local minimum at rank 1.
    tensor = cp.reconstruct([np.eye(2)] * 3, np.array([2.0, 1.0]))
    begun = [[np.eye(2)[:, [int(number >= 3)]]] * 3 for number in range(starts)]
    assert trust.examine(tensor, begun, sweeps=10).verdict == verdict


def test_core_consistency_loses_the_square_of_an_entry_off_the_diagonal():
    factors = cp.random_starts(np.random.default_rng(0), (5, 6, 7), 2, 1)[0]
    mixed = 0.5 * np.einsum("i,j,k", factors[0][:, 0], factors[1][:, 1], factors[2][:, 0])
    consistency = trust.core_consistency(cp.reconstruct(factors) + mixed, np.ones(2), factors)
    assert consistency == pytest.approx(100 * (1 - 0.25 / 2))


def test_halves_agree_when_they_hold_the_same_terms():
    tensor = planted(rank=2)
    starts = cp.random_starts(np.random.default_rng(0), tensor.shape, 2, 3)
    assert trust.halves_agreement(tensor, starts, sweeps=500) == pytest.approx(1)
    tensor[1::2] = tensor[1::2, ::-1]
    assert trust.halves_agreement(tensor, starts, sweeps=500) < 0.9


@pytest.mark.parametrize(("rank", "noise"), [(1, 0.1), (3, 0), (3, 0.3), (5, 0.05)])
def test_the_scan_suggests_the_planted_rank(rank, noise):
    tensor = planted((12, 10, 9), rank, noise=noise)
    assert rank_choice.suggested(rank_choice.scan(tensor, lambda r: examine(tensor, r, sweeps=500))) == rank


@pytest.mark.parametrize("scale", [1, 1e30, 1e-30])
def test_the_television_ratings_degenerate_at_rank_three(scale):
    tensor = scale * File(path=str(real_file("tv.csv")), centre=[2, 1]).make(None).tensor
    two, three = examine(tensor, 2), examine(tensor, 3)
    assert (two.verdict, three.verdict) == ("stable", "diverging")
    assert 100 * (1 - two.best.error**2) == pytest.approx(42.7517, abs=5e-5)


def test_the_amino_acids_are_not_stable_at_rank_six():
    assert examine(File(path=str(real_file("claus.mat"))).make(None).tensor, 6, starts=6).verdict != "stable"
