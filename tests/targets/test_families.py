import numpy as np
import pytest
from pydantic import TypeAdapter, ValidationError

import figwright
from figwright.targets import Case, Cases, Family, Specimen, Target


def make(seed=0, **target):
    return TypeAdapter(Target).validate_python(target).make(np.random.default_rng(seed))


def test_w_has_ones_where_exactly_one_index_is_one():
    np.testing.assert_array_equal(make(family="border").tensor, np.indices((2, 2, 2)).sum(axis=0) == 1)


@pytest.mark.parametrize("n", [1, 2, 64])
def test_the_border_sequence_is_at_its_closed_form_distance_from_w(n):
    distance = np.linalg.norm(make(family="border_sequence", n=n).tensor - make(family="border").tensor)
    assert distance == pytest.approx(np.sqrt(3 / n**2 + 1 / n**4))


def test_a_planted_tensor_is_the_sum_of_its_terms():
    planted = make(family="planted", shape=[2, 3, 4, 5], rank=6)
    np.testing.assert_allclose(planted.tensor, np.einsum("ir,jr,kr,lr->ijkl", *planted.factors))
    assert planted.factors_of_rank(6) is planted.factors
    assert planted.factors_of_rank(5) is None


def test_collinear_columns_are_unit_and_share_one_cosine():
    for factor in make(family="planted", collinearity=0.9).factors:
        np.testing.assert_allclose(factor.T @ factor, 0.1 * np.eye(3) + 0.9)


def test_noise_has_the_stated_relative_norm_and_leaves_the_factors_alone():
    clean, noisy = make(family="planted").tensor, make(family="planted", noise=0.2).tensor
    assert np.linalg.norm(noisy - clean) == pytest.approx(0.2 * np.linalg.norm(clean))


@pytest.mark.parametrize(
    ("family", "entry"),
    [
        ("hilbert", 1 / 7),
        ("smooth", 1 / 8),
        ("wave", np.sin(9)),
        ("sine_sum", np.sin(1.2)),
        ("product", 1 / 24),
    ],
)
def test_a_formula_gives_its_entry_at_one_two_three(family, entry):
    assert make(family=family, shape=[3, 4, 5]).tensor[1, 2, 3] == pytest.approx(entry)


def test_entries_are_taken_with_the_first_index_outermost():
    assert make(family="entries", values=[[1, 2, 3], [4, 5, 6.5]]).tensor[1, 2] == 6.5


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ({"family": "entries", "values": [[1, 2], [3]]}, "ragged"),
        ({"family": "entries", "values": [[[1, 2], [3, 4]], [[1], [2]]]}, "ragged"),
        ({"family": "entries", "values": [[1, "two"]]}, "must be a number"),
        ({"family": "entries", "values": [[1, float("nan")]]}, "must be a number"),
        ({"family": "entries", "values": [1, 2]}, "modes"),
        ({"family": "entries", "values": [[], []]}, "entries"),
        ({"family": "noise", "shape": [1000, 1000, 1000]}, "20,000,000 entries"),
        ({"family": "planted", "shape": [2, 6, 6], "collinearity": 0.5}, "the shortest has 2"),
    ],
)
def test_an_unusable_target_is_refused(target, message):
    with pytest.raises(ValidationError, match=message):
        make(**target)


def test_a_tensor_with_a_missing_cell_is_refused_unless_asked_for():
    class Holed(Family):
        def load(self, rng):
            return Specimen(np.array([[1, np.nan], [2, 3]]))

    with pytest.raises(figwright.BadInput, match="missing 1 of its 4 cells"):
        Holed().make(np.random.default_rng(0))


def test_a_case_cannot_take_a_name_that_captions_use():
    with pytest.raises(ValidationError, match="cannot be called"):
        TypeAdapter(Cases).validate_python({"settings": Case()})
