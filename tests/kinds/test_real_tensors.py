"""The kinds that fit a user's tensor."""

import numpy as np
import pytest
from measuring import drawn, measured
from real_data import real_file

from figwright import BadInput
from figwright.numerics import cp


@pytest.fixture
def stored(tmp_path):
    def stored(tensor):
        np.save(tmp_path / "t.npy", tensor)
        return {"family": "file", "path": str(tmp_path / "t.npy")}

    return stored


@pytest.fixture
def amino_acids():
    return {"family": "file", "path": str(real_file("claus.mat"))}


def test_three_terms_explain_the_amino_acids(amino_acids):
    results = measured("rank_scan", target=amino_acids, ranks=[1, 2, 3])
    np.testing.assert_allclose(results["fit"], [64.3900, 86.7735, 99.9373], atol=5e-5)
    np.testing.assert_allclose(results["core_consistency"], [100, 100, 99.85], atol=5e-3)
    assert (results["suggested"], results["verdict"][-1]) == (3, "stable")


def test_the_amino_acids_peak_where_they_should(amino_acids):
    results = measured("cp_components", target=amino_acids, known="y", starts=3)
    assert results["peaks"][1:].tolist() == [[358, 305, 286], [276, 274, 256]]
    np.testing.assert_allclose(results["correlation"], [0.9998, 0.9999, 0.9982], atol=1e-4)


def test_the_kinds_that_only_fit_allow_missing_cells_and_the_others_refuse(stored):
    tensor = cp.reconstruct(cp.random_starts(np.random.default_rng(0), (6, 6, 6), 2, 1)[0])
    tensor[0, :3, 1] = np.nan
    case = {"target": stored(tensor), "rank": 2}
    assert measured("multi_start_agreement", cases={"a": case}, starts=3)["a"]["agreement"] == pytest.approx(
        1
    )
    assert measured("swamp_run", cases={"a": case}, sweeps=200)["a"]["error"] < 1e-9
    assert 1e-7 < measured("ridge_price_list", **case, ridges=[1e-6], sweeps=200)["error"][0] < 1e-4
    with pytest.raises(BadInput, match="missing 3 of its 216 cells"):
        measured("unfolding_spectra", target=case["target"])


@pytest.mark.parametrize("shape", [(1, 1, 1), (1, 4, 3), (2, 9), (4, 2, 2, 2)])
@pytest.mark.parametrize("nonnegative", [False, True])
def test_a_tensor_of_ones_has_one_stable_term_and_never_two(stored, shape, nonnegative):
    settings = {"target": stored(np.ones(shape)), "nonnegative": nonnegative, "starts": 4, "sweeps": 50}
    verdicts = [measured("cp_diagnosis", rank=rank, **settings)["verdict"] for rank in (1, 2)]
    assert [verdict == "stable" for verdict in verdicts] == [True, False]
    assert "term 2" in drawn("cp_components", rank=2, **settings)


def test_a_tensor_with_nothing_to_fit_is_refused(stored):
    with pytest.raises(BadInput, match="nothing to fit"):
        measured("rank_scan", target=stored(np.zeros((3, 3, 3))))
    with pytest.raises(BadInput, match="no cell of the target is positive"):
        measured("rank_scan", target=stored(-np.ones((3, 3, 3))), nonnegative=True)
