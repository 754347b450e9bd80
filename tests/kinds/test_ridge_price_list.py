import numpy as np
import pytest
from measuring import drawn, measured
from numpy.testing import assert_allclose
from pydantic import ValidationError

KIND = "ridge_price_list"
BENIGN = {"target": {"family": "planted"}, "rank": 3}
COLLINEAR = {"target": {"family": "planted", "collinearity": 0.9}, "rank": 3}


@pytest.mark.parametrize("how", [{}, {"penalty": "terms"}, {"balance": False, "sweeps": 60_000}])
def test_on_w_every_penalty_finds_the_two_variable_minimum(how):
    prices = measured(KIND, **how)
    assert_allclose(prices["error"], [0.0168762, 0.0363360, 0.0786200, 0.1869014], rtol=4e-6)
    assert_allclose(prices["largest_term"], [3.051650, 2.177196, 1.614289, 1.200297], rtol=4e-6)
    assert_allclose(prices["error"], prices["predicted_error"], rtol=4e-6)


def test_a_light_ridge_on_w_is_still_moving_after_3000_sweeps():
    short, long = (measured(KIND, ridges=[1e-6], sweeps=sweeps) for sweeps in (3000, 60_000))
    assert (short["settled"][0], long["settled"][0]) == (False, True)
    assert short["error"][0] == pytest.approx(0.00437, rel=0.1)
    assert (long["error"][0], long["largest_term"][0]) == pytest.approx((0.0036370, 6.359095), rel=2e-5)


@pytest.mark.parametrize("seed", range(2))
def test_collinear_terms_pay_0590_until_the_ridge_merges_them(seed):
    ridges = np.array([1e-6, 1e-4, 1e-3, 1e-2, 1e-1])
    prices = measured(KIND, seed=seed, **COLLINEAR, ridges=ridges.tolist(), contrast="penalty")
    assert_allclose(prices["error"] / ridges, [0.590, 0.590, 0.589, 3.033, 0.934], rtol=1e-3)
    assert_allclose(prices["agreement"], [1, 1, 1, 0.821, 0], atol=1e-3)
    assert prices["live_terms"].tolist() == [3, 3, 3, 3, 1]
    assert prices["largest_term"][3] == pytest.approx(2.42, abs=0.01)
    assert prices["price"] == pytest.approx(0.590, abs=5e-4)
    assert_allclose(prices["other"]["error"] / ridges, [0.590, 0.590, 0.589, 0.584, 0.541], rtol=1e-3)
    assert_allclose(prices["other"]["agreement"][3:], [0.9999, 0.9932], atol=1e-4)


@pytest.mark.parametrize(("cosine", "ridge", "price"), [(0.95, 1e-3, 8.76), (0.977, 1e-4, 27.7)])
def test_closer_terms_jump_at_a_lighter_ridge(cosine, ridge, price):
    target = {"family": "planted", "collinearity": cosine}
    prices = measured(KIND, target=target, rank=3, ridges=[ridge], sweeps=30_000)
    assert prices["error"][0] / ridge == pytest.approx(price, rel=2e-3)


def test_orthogonal_terms_of_one_size_pay_ridge_over_one_plus_ridge():
    target = {"family": "entries", "values": np.einsum("ij,jk->ijk", np.eye(2), np.eye(2)).tolist()}
    prices = measured(KIND, target=target, rank=2, ridges=[1e-3, 1e-1], starts=8)
    assert_allclose(prices["error"], [1e-3 / 1.001, 0.1 / 1.1], rtol=1e-8)


@pytest.mark.parametrize("penalty", ["ridge", "terms"])
@pytest.mark.parametrize("shape", [(6, 6, 6), (2, 5, 4), (3, 4, 3, 4)])
def test_a_light_ridge_costs_its_first_order_price(shape, penalty):
    target = {"family": "planted", "shape": shape}
    prices = measured(KIND, target=target, rank=3, ridges=[1e-7], penalty=penalty, sweeps=50_000)
    assert prices["error"][0] == pytest.approx(prices["predicted_error"][0], rel=0.01)


@pytest.mark.parametrize("target", [{"shape": [6, 6]}, {"noise": 0.1}, {"rank": 4}])
def test_there_is_no_predicted_price_without_a_unique_exact_fit(target):
    assert measured(KIND, target={"family": "planted", **target}, rank=3, sweeps=5)["price"] is None


def test_a_middling_ridge_costs_sweeps_only_without_balancing():
    lists = [measured(KIND, seed=seed, **BENIGN, ridges=[1e-4], contrast="balance") for seed in range(9)]
    assert np.median([prices["sweeps_used"][0] / prices["unridged"]["sweeps_used"] for prices in lists]) < 1.2
    assert np.median([prices["other"]["sweeps_used"][0] for prices in lists]) == 3000
    assert 0.95 < np.median([prices["error"][0] / 1e-4 for prices in lists]) < 2


def test_another_ridge_leaves_a_ridge_alone():
    longer, shorter = (measured(KIND, **BENIGN, ridges=ridges) for ridges in ([0.1, 0, 0.01], [0.01]))
    assert longer["error"][2] == shorter["error"][0]


@pytest.mark.parametrize("beside", ["largest_term", "sweeps_used", "agreement", "error_per_ridge"])
def test_no_ridge_and_a_crushing_one_can_be_drawn(beside):
    assert "unbalanced" in drawn(KIND, ridges=[1e6, 0], sweeps=100, contrast="balance", beside=beside)


def test_a_repeated_ridge_is_refused():
    with pytest.raises(ValidationError, match="only once"):
        measured(KIND, ridges=[0.1, 0.1])
