import numpy as np
import pytest
from measuring import measured

import figwright
from figwright.numerics.comparison import score

ALGEBRAIC = ["de_lathauwer", "dtld", "two_slices"]
# Best fit and best score of ten runs, over 20 problems, from an independent implementation.
RANGES = {
    "als": ((0.8112, 0.8132), (0.865, 0.961)),
    "als_early": ((0.8110, 0.8129), (0.916, 0.950)),
    "de_lathauwer": ((0.7969, 0.8009), (0.44, 0.60)),
    "dtld": ((0.7898, 0.7983), (0.32, 0.57)),
    "two_slices": ((0.7635, 0.7887), (0.40, 0.52)),
    "rank_one": ((0.7653, 0.7694), (0.7415, 0.7426)),
}


def planted(*shape, **options):
    return {"family": "planted", "shape": shape, **options}


@pytest.fixture(scope="module")
def problems():
    return [measured("method_comparison", seed=seed) for seed in range(5)]


@pytest.mark.parametrize("method", RANGES)
def test_each_method_has_its_known_fit_and_score_on_koldas_problem(problems, method):
    for name, (low, high) in zip(("fit", "score"), RANGES[method], strict=True):
        assert low <= np.median([problem[method][name] for problem in problems]) <= high


def test_als_beats_the_algebraic_methods_and_fits_some_of_the_noise(problems):
    assert 0.8034 <= np.median([problem["planted_fit"] for problem in problems]) <= 0.8044
    for problem in problems:
        assert (
            problem["als"]["fit"] > problem["planted_fit"] > max(problem[name]["fit"] for name in ALGEBRAIC)
        )
        assert problem["repeated_score"] == pytest.approx(0.82**1.5)
        assert problem["dtld"]["complex_pairs"] > 0
    for name, expected in {"als": 0.061, "de_lathauwer": 0.092, "dtld": 0.104}.items():
        assert np.median([problem[name]["clean_error"] for problem in problems]) == pytest.approx(
            expected, rel=0.1
        )


def test_without_noise_the_algebraic_methods_return_the_planted_terms():
    results = measured("method_comparison", target=planted(25, 20, 15, rank=10), methods=ALGEBRAIC, runs=1)
    assert max(results[method]["term_error"] for method in ALGEBRAIC) < 1e-12


def test_dtld_loses_the_terms_at_a_noise_that_als_does_not_notice():
    results = measured("noise_sensitivity", noises=[0.001, 0.01, 0.05], methods=["als", "dtld"])
    assert results["als"]["score"] == pytest.approx([1, 1, 0.998], abs=1e-3)
    assert results["dtld"]["score"] == pytest.approx([0.999, 0.905, 0.678], abs=0.05)


def test_the_score_is_the_mean_congruence_with_the_closest_pair_matched_first():
    found = [np.array([[0.8, 0.6], [0.6, 0.0], [0.0, 0.8]]), np.ones((1, 2))]
    assert score([np.eye(3, 2), -np.ones((1, 2))], found) == pytest.approx((0.8 + 0) / 2)


@pytest.mark.parametrize("kind", ["method_comparison", "noise_sensitivity"])
@pytest.mark.parametrize(
    ("target", "message"),
    [({"family": "hilbert"}, "terms are known"), (planted(4, 4, 9, rank=7), 'leave "dtld" out')],
)
def test_a_target_that_a_method_cannot_take_is_refused(kind, target, message):
    with pytest.raises(figwright.BadInput, match=message):
        measured(kind, target=target, methods=["dtld"])
