from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figwright.numerics.uniqueness import certify
from figwright.numerics.uniqueness.compound import compound


def with_columns(*columns):
    return np.hstack([np.eye(len(columns[0]), dtype=int), np.transpose(columns)])


FIVE_CUBED = [
    with_columns((1, 1, 1, 1, 1), (4, 3, 2, -1, -2)),
    with_columns((1, 2, 3, 4, 5), (11, 13, 12, 15, 14)),
    with_columns((1, 5, 7, -5, -7), (-2, 6, 5, -3, 6)),
]


def three_three_five(last):
    return [with_columns((1, 1, 1), (1, 2, 3)), with_columns((1, 1, 1), (1, 3, last)), np.eye(5, dtype=int)]


def on_moment_curves(shape, points):
    """A finite difference of order n kills degree n − 1, so its even and odd points sum to the same."""
    order = sum(shape) - len(shape) + 1
    factors = [np.array([[t**k for t in points] for k in range(length)]) for length in shape]
    return [factors[0] * [comb(order, t) for t in points], *factors[1:]]


def normal(shape, rank):
    rng = np.random.default_rng(0)
    return [rng.standard_normal((length, rank)) for length in shape]


def whole(shape, rank):
    return [np.rint(50 * factor).astype(int) for factor in normal(shape, rank)]


def in_other_bases(factors):
    rng = np.random.default_rng(0)
    return [np.linalg.qr(rng.standard_normal((len(f) + 2, len(f))))[0] @ f for f in factors]


def tensor(factors):
    a, b, c = (np.array(factor, dtype=object) for factor in factors)
    return (a[:, None, None] * b[:, None] * c).sum(axis=-1)


@pytest.mark.parametrize("draw", [normal, whole])
@pytest.mark.parametrize(
    ("shape", "rank", "verdict", "criterion"),
    [
        ((3, 1, 2), 1, "unique", "rank_one"),
        ((3, 3), 1, "unique", "rank_one"),
        ((5, 201, 61), 6, "unique", "kruskal"),
        ((2, 2, 2, 2), 2, "unique", "kruskal"),
        ((4, 4, 8), 8, "unique", "compound"),
        ((5, 5, 5), 7, "unique", "contact_locus"),
        ((3, 3, 3, 3, 3), 8, "unique", "grouped_kruskal"),
        ((4, 4), 2, "not_unique", "parameter_count"),
        ((4, 1, 4), 2, "not_unique", "parameter_count"),
        ((2, 2, 9), 5, "not_unique", "redundant_term"),
        ((3, 3, 3), 4, "not_unique", "parameter_count"),
        # Each of these has several decompositions, and no cheap proof of it.
        ((4, 4, 4), 6, "undecided", None),
        ((3, 6, 6), 8, "undecided", None),
        ((3, 4, 4), 5, "undecided", None),
        ((2, 2, 2, 2, 2), 5, "undecided", None),
    ],
)
def test_random_factors_get_the_verdict_of_their_format(draw, shape, rank, verdict, criterion):
    certificate = certify(draw(shape, rank))
    assert (certificate.verdict, certificate.criterion) == (verdict, criterion)


def test_the_contact_locus_certifies_seven_terms_in_five_cubed():
    certificate = certify(FIVE_CUBED)
    assert (certificate.criterion, certificate.k_ranks) == ("contact_locus", (5, 5, 5))
    assert all(part in certificate.reason for part in ("span 91", "rank 12", "rank 42", "34 of the 34"))
    assert "25×35" in certificate.attempts["compound"]
    assert certificate.margin is None


def test_a_certificate_survives_a_change_of_basis_in_floats():
    certificate = certify(in_other_bases(FIVE_CUBED))
    assert certificate.criterion == "contact_locus"
    assert certificate.margin > certificate.tolerance == 1e-8
    assert certify(in_other_bases(FIVE_CUBED), tolerance=0.1).verdict == "undecided"


def test_the_refinement_certifies_what_the_compound_rank_cannot():
    certificate = certify(three_three_five(5))
    assert (certificate.verdict, certificate.criterion) == ("unique", "compound_refined")
    assert (certificate.kruskal_sum, certificate.kruskal_needed) == (11, 12)


def test_uniqueness_that_rounding_destroys_is_not_claimed_for_floats():
    assert certify(in_other_bases(three_three_five(5))).verdict == "undecided"


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
def test_one_changed_entry_gives_an_exact_second_decomposition(order):
    factors = [three_three_five(7)[mode] for mode in order]
    certificate = certify(factors)
    assert (certificate.verdict, certificate.criterion) == ("not_unique", "exchange")
    assert (tensor(certificate.witness) == tensor(factors)).all()
    rival = [factor.astype(float) for factor in certificate.witness]
    assert certify(factors, rival=rival).criterion == "rival"


@pytest.mark.parametrize("floats", [False, True])
@pytest.mark.parametrize("shape", [(3, 3, 3), (4, 4, 5), (5, 5, 5)])
def test_one_short_of_kruskal_can_have_two_decompositions(shape, floats):
    points = range(sum(shape) - 1)
    even, odd = on_moment_curves(shape, points[::2]), on_moment_curves(shape, points[1::2])
    assert (tensor(even) == tensor(odd)).all()
    alone = certify(in_other_bases(even) if floats else even)
    assert alone.kruskal_sum == alone.kruskal_needed - 1
    assert alone.verdict != "unique"
    assert certify(even, rival=odd).verdict == "not_unique"


@pytest.mark.parametrize("draw", [normal, whole])
def test_a_false_rival_is_no_witness(draw):
    factors = draw((4, 4, 4), 6)
    reordered = [-factors[0][:, ::-1], -factors[1][:, ::-1], factors[2][:, ::-1]]
    assert certify(factors, rival=reordered).attempts["rival"] == "the rival has the same terms"
    assert certify(factors, rival=factors[::-1]).attempts["rival"] == "the rival sums to another tensor"


@pytest.mark.parametrize(("gap", "verdict"), [(1e-4, "unique"), (1e-10, "undecided"), (0, "not_unique")])
def test_nearly_parallel_columns_are_judged_by_the_tolerance(gap, verdict):
    factors = normal((5, 6, 7), 3)
    factors[0][:, 1] = 3 * factors[0][:, 0] + gap * factors[0][:, 1]
    assert certify(factors).verdict == verdict


def test_the_kruskal_margin_is_the_distance_to_parallel_columns():
    factor = np.array([[1, np.cos(0.1)], [0, np.sin(0.1)]])
    assert certify([1e200 * factor, factor, factor / 1e200]).margin == pytest.approx(np.sqrt(1 - np.cos(0.1)))


@pytest.mark.parametrize("draw", [normal, whole])
@pytest.mark.parametrize("rank", [1, 3])
def test_a_zero_term_is_redundant(draw, rank):
    factors = draw((4, 4, 4), rank)
    factors[1][:, -1] = 0
    assert certify(factors).reason == f"term {rank} is zero"


def test_complex_factors_and_huge_integers_are_certified():
    turned = [factor + 1j * factor[::-1] for factor in normal((5, 5, 5), 7)]
    assert certify(turned).criterion == "contact_locus"
    assert certify([[[10**30, 10**30 + 1], [1, 1]]] * 3).verdict == "unique"


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.integers(2, 4), min_size=3, max_size=3), st.integers(2, 5), st.integers(0, 10**6))
def test_floats_never_contradict_exact_arithmetic(shape, rank, seed):
    rng = np.random.default_rng(seed)
    factors = [rng.integers(-1, 3, (length, rank)) for length in shape]
    assert certify(in_other_bases(factors)).verdict in {certify(factors).verdict, "undecided"}


def test_the_compound_of_a_product_is_the_product_of_the_compounds():
    left, right = whole((5, 6), 4)
    assert (compound(left @ right.T, 3) == compound(left, 3) @ compound(right.T, 3)).all()
    assert compound(left[:4], 4)[0, 0] == round(np.linalg.det(left[:4]))


@pytest.mark.parametrize(
    ("factors", "message"),
    [
        ([[[1]]], "two or more"),
        ([[[1, 2], [3]], [[1, 2]]], "factor 1 must be a matrix"),
        ([[[1, 2]], [[1]]], "one column a term"),
        ([[[np.nan]], [[1]]], "NaN"),
        ([np.ones((2, 201))] * 3, "too many"),
    ],
)
def test_unusable_factors_are_refused(factors, message):
    with pytest.raises(ValueError, match=message):
        certify(factors)
