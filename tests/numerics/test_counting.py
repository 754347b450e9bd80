from itertools import combinations
from math import comb

import numpy as np
import pytest

from figwright.numerics.counting import monodromy
from figwright.numerics.counting.count import count_decompositions, generic_rank
from figwright.numerics.counting.decompositions import Found, Space
from figwright.numerics.counting.gamma import real_paths
from figwright.numerics.homotopy.tracker import track
from figwright.numerics.secants.formats import Format

tensors, forms = Format.of_tensors, Format.of_forms


def counted(format, rank=None, seed=0, **options):
    rng = np.random.default_rng(seed)
    return count_decompositions(format, rank or generic_rank(format, rng), rng, **options)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(
    ("format", "count"),
    [
        (tensors(1, 1), 1),
        (tensors(1, 5, 1), 1),
        (tensors(2, 4, 4), 1),
        (tensors(5, 4, 3), 1),
        (tensors(2, 2, 2, 3), 1),
        (tensors(3, 3, 5), comb(6, 5)),
        (forms(3, 1), 1),
        (forms(2, 9), 1),
        (forms(3, 5), 1),
        (forms(4, 3), 1),
        (forms(3, 7), 5),
        (forms(3, 8), 16),
    ],
    ids=str,
)
def test_monodromy_finds_the_published_count(format, count, seed):
    search = counted(format, seed=seed)
    assert (search.count, search.method, search.stop, search.quiet) == (count, "monodromy", "quiet", 10)
    assert search.residual < 1e-11


@pytest.mark.parametrize(
    ("format", "rank", "count"),
    [
        (tensors(3, 3), 1, 1),
        (tensors(4, 4, 4), 5, 1),
        (tensors(4, 4, 4), 6, 2),
        (tensors(2, 2, 2, 2, 2), 5, 2),
        (forms(3, 6), 9, 2),
        (forms(4, 4), 8, 2),
        (forms(6, 3), 9, 2),
    ],
    ids=str,
)
def test_many_starts_find_the_published_count(format, rank, count):
    search = counted(format, rank, starts=30)
    assert (search.count, search.method, search.stop) == (count, "multistart", "quiet")
    assert search.residual < 1e-11


def test_what_is_counted_are_different_sums_of_rank_one_tensors():
    search = counted(tensors(3, 3, 5))
    for terms in search.terms:
        np.testing.assert_allclose(terms.sum(axis=1), search.tensor, atol=1e-12)
        for unfolded in (terms.T.reshape(5, 3, 15), terms.T.reshape(5, 9, 5)):
            assert (np.linalg.matrix_rank(unfolded, tol=1e-10) == 1).all()
    for first, second in combinations(search.terms, 2):
        assert np.abs(first[:, :, None] - second[:, None, :]).max(axis=0).min() > 1e-4


@pytest.mark.parametrize("format", [tensors(3, 4, 5), forms(3, 5)], ids=str)
def test_a_path_ends_at_the_planted_decomposition(format):
    rng = np.random.default_rng(0)
    space = Space(format, generic_rank(format, rng))
    point, planted = space.random_point(rng), space.random_point(rng)
    assert track(space.system, point, space.tensor(point), space.tensor(planted), 0.08)[0] == 1
    gaps = np.abs(space.terms(point)[:, :, None] - space.terms(planted)[:, None, :]).max(axis=0)
    assert gaps.min(axis=0).max() < 1e-9


def test_order_and_roots_of_unity_make_no_new_decomposition():
    rng, space = np.random.default_rng(0), Space(forms(3, 5), 4)
    point = space.random_point(rng)
    known = Found(space, space.tensor(point), rng)
    copy = point[:, ::-1] * np.exp(2j * np.pi * np.arange(4) / 5)
    assert [known.add(other) for other in (point, copy, space.random_point(rng))] == [0, 0, 1]


def test_a_path_that_jumps_is_caught_and_tracked_again(monkeypatch):
    arrivals = []

    def jumping(system, point, start, end, contraction):
        outcome = track(system, point, start, end, contraction)
        earlier = [other for target, other in arrivals if np.array_equal(target, end)]
        arrivals.append((end, point.copy()))
        if earlier and contraction == monodromy.CONTRACTIONS[0]:
            point[:] = earlier[0]
        return outcome

    monkeypatch.setattr(monodromy, "track", jumping)
    search = counted(forms(3, 7))
    assert (search.count, search.failed) == (5, 0)


def test_loops_whose_paths_fail_are_no_evidence(monkeypatch):
    outcomes = iter([(1.0, 1)])
    monkeypatch.setattr(monodromy, "track", lambda *_: next(outcomes, (0.5, 1)))
    assert counted(forms(3, 7)).stop == "failures"


def test_a_spent_budget_leaves_a_lower_bound():
    search = counted(forms(3, 8), paths=12)
    assert (search.stop, search.tried) == ("budget", 12)
    assert 1 <= search.count == search.found[-1] <= 13


@pytest.mark.parametrize(
    ("format", "rank", "freedom"),
    [
        (tensors(4, 4), 3, 6),
        (tensors(3, 4, 4), 5, 1),
        (forms(3, 4), 5, 1),
        (forms(3, 6), 10, 2),
        (forms(2, 3), 99, 194),
    ],
    ids=str,
)
def test_spare_parameters_mean_infinitely_many(format, rank, freedom):
    search = counted(format, rank)
    assert (search.count, search.stop, search.freedom, search.tried) == (None, "infinite", freedom, 0)


def test_a_large_format_is_refused():
    with pytest.raises(ValueError, match="too large"):
        counted(tensors(10, 10, 10))


def test_only_real_paths_meet_the_hyperdeterminant():
    real, turned = real_paths(tensors(2, 2, 2), np.random.default_rng(0).spawn(100)).T
    assert (turned == 1).all()
    # A share 1 − π/4 of the targets have no real decomposition to arrive at.
    assert 0 < (real == 1).mean() < np.pi / 4
