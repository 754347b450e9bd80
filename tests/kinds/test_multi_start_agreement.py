import numpy as np
import pytest
from measuring import drawn, measured

import figwright

KIND = "multi_start_agreement"


def fitted(target, rank, **settings):
    return measured(KIND, cases={"only": {"target": target, "rank": rank}}, **settings)["only"]


def planted(*shape, rank=3):
    return {"family": "planted", "shape": shape, "rank": rank}


def test_starts_agree_under_kruskal_and_not_on_w_or_a_matrix():
    results = measured(KIND)
    assert results["tensor"]["agreement"] > 0.99995
    assert results["border"]["agreement"] < 0.17
    assert results["matrix"]["agreement"] < 0.17
    verdicts = [
        (case["kruskal_sum"], case["kruskal_needed"], case["guaranteed"]) for case in results.values()
    ]
    assert verdicts == [(9, 8, True), (6, 8, False), (6, 7, False)]
    for case in results.values():
        assert case["converged"] + case["dropped"] == 10
        assert case["worst_error"] < 2e-8


def test_k_ranks_come_from_the_factors_and_not_the_unfoldings():
    def diagonal(third):
        return {"family": "entries", "values": (np.eye(3)[:, :, None] * np.array(third)).tolist()}

    distinct, repeated = (fitted(diagonal([[1, 0], [1, middle], [0, 1]]), 3) for middle in (1, 0))
    assert distinct["unfolding_ranks"].tolist() == repeated["unfolding_ranks"].tolist() == [3, 3, 2]
    assert (distinct["k_ranks"].tolist(), distinct["guaranteed"]) == ([3, 3, 2], True)
    assert (repeated["k_ranks"].tolist(), repeated["guaranteed"]) == ([3, 3, 1], False)


def test_one_term_is_guaranteed_though_the_inequality_fails():
    case = fitted(planted(4, 1, 5, rank=1), 1)
    assert (case["kruskal_sum"], case["kruskal_needed"], case["guaranteed"]) == (3, 4, True)
    assert case["agreement"] == pytest.approx(1)


def test_four_modes_need_a_sum_of_twice_the_rank_plus_three():
    case = fitted(planted(3, 3, 3, 3), 3)
    assert (case["kruskal_sum"], case["kruskal_needed"], case["guaranteed"]) == (12, 9, True)
    assert case["recovery"] == pytest.approx(1)


@pytest.mark.parametrize("seed", range(5))
def test_a_term_too_many_is_never_guaranteed(seed):
    assert not fitted(planted(6, 6, 6, rank=2), 3, seed=seed, starts=3)["guaranteed"]


@pytest.mark.parametrize("sweeps", [200, 3000, 300_000])
def test_a_swamp_meets_the_inequality_and_is_not_guaranteed(sweeps):
    case = fitted({"family": "border"}, 2, sweeps=sweeps, starts=3)
    assert (case["kruskal_sum"], case["kruskal_needed"]) == (6, 6)
    assert (case["state"], case["guaranteed"]) == ("diverging", False)


def test_a_unique_model_need_not_be_the_only_best_fit():
    """Either of two equal orthogonal terms is a best approximation of rank one."""
    case = fitted({"family": "entries", "values": [[[1, 0], [0, 0]], [[0, 0], [0, 1]]]}, 1)
    assert (case["state"], case["guaranteed"]) == ("approximate", True)
    assert case["agreement"] < 1e-6


def test_a_fit_that_is_cut_short_is_said_to_be_moving():
    assert fitted(planted(6, 6, 6), 3, sweeps=3)["state"] == "moving"


def test_one_start_has_nothing_to_agree_with():
    assert fitted(planted(6, 6, 6), 3, starts=1)["agreement"] is None
    assert "none, 1 of 1 start<" in drawn(KIND, starts=1, beside="agreement_of_all")


def test_more_starts_can_only_lower_the_agreement():
    agreements = [fitted(planted(6, 6), 3, starts=starts)["agreement"] for starts in range(2, 12)]
    assert agreements == sorted(agreements, reverse=True)


def test_another_case_leaves_a_case_alone():
    cases = {"first": {"target": planted(3, 3, 3), "rank": 2}, "only": {"target": planted(6, 6), "rank": 3}}
    np.testing.assert_equal(measured(KIND, cases=cases)["only"], fitted(planted(6, 6), 3))


def test_k_ranks_too_costly_to_check_give_no_guarantee():
    case = fitted(planted(12, 12, 12, rank=30), 30, starts=1, sweeps=2)
    assert (case["kruskal_sum"], case["kruskal_needed"], case["guaranteed"]) == (None, 62, False)


def test_a_zero_target_is_refused():
    with pytest.raises(figwright.BadInput, match="nothing to fit"):
        fitted({"family": "entries", "values": [[0, 0], [0, 0]]}, 1)
