import numpy as np
import pytest
from numpy.linalg import norm

from figwright.numerics.subspaces import tail_norm
from figwright.numerics.train import Train, cut_spectra, full_ranks, train_storage, tt_svd


def test_a_planted_train_is_recovered_with_its_ranks():
    rng = np.random.default_rng(0)
    cores = [rng.standard_normal(shape) for shape in [(1, 5, 2), (2, 6, 4), (4, 7, 3), (3, 8, 1)]]
    tensor = np.einsum("aib,bjc,ckd,dle->ijkl", *cores)
    assert norm(Train(cores, 0.0).full() - tensor) < 1e-14 * norm(tensor)
    train = tt_svd(tensor)
    assert train.ranks == [2, 4, 3]
    assert norm(train.full() - tensor) < 1e-14 * norm(tensor)
    assert train_storage(tensor.shape, train.ranks) == sum(core.size for core in cores)


@pytest.mark.parametrize("shape", [(7, 5), (4, 1, 5), (4, 5, 3, 4, 5)])
def test_the_error_is_the_norm_of_what_was_discarded_and_lies_between_the_bounds(shape):
    tensor = np.random.default_rng(0).standard_normal(shape)
    train = tt_svd(tensor, max_rank=3)
    tails = [tail_norm(values, 3) for values in cut_spectra(tensor)]
    assert norm(train.full() - tensor) == pytest.approx(train.discarded, rel=1e-12)
    assert max(tails) - 1e-12 <= train.discarded <= norm(tails) + 1e-12
    assert tt_svd(tensor).ranks == full_ranks(shape)


def test_zero_is_a_train_of_rank_one():
    train = tt_svd(np.zeros((2, 3, 4)))
    assert train.ranks == [1, 1]
    assert not train.full().any()


@pytest.mark.parametrize("options", [{"tolerance": -1}, {"tolerance": 1}, {"max_rank": 0}])
def test_an_impossible_truncation_is_refused(options):
    with pytest.raises(ValueError, match="must be at least"):
        tt_svd(np.ones((2, 2)), **options)
