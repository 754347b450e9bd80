import numpy as np
import pytest

from figwright.numerics.secants.bounds import domanov_bound, kruskal_bound, strassen_bound
from figwright.numerics.secants.census import form_formats, proved_rank, tensor_formats
from figwright.numerics.secants.fields import MODULAR, PRIME
from figwright.numerics.secants.formats import Format
from figwright.numerics.secants.tangents import terracini_matrix
from figwright.numerics.secants.terracini import expected_dimension, secant, secant_dimensions

tensors, forms = Format.of_tensors, Format.of_forms


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def defects(format, rng):
    dimensions = secant_dimensions(format, rng)
    return {r: found for r, found in enumerate(dimensions, 1) if found < expected_dimension(format, r)}


def failures(formats, rng):
    return {(f.format, f.rank, f.status) for format in formats for f in proved_rank(format, rng)[1]}


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (1, 5), (4, 4), (7, 3)])
def test_matrices_of_rank_r_have_dimension_r_times_m_plus_n_minus_r(rows, columns, rng):
    ranks = range(1, min(rows, columns) + 1)
    assert secant_dimensions(tensors(rows, columns), rng) == [r * (rows + columns - r) for r in ranks]


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ((2, 2, 2), {}),
        ((3, 3, 3), {4: 26}),
        ((3, 4, 4), {5: 44}),
        ((3, 6, 6), {}),
        ((7, 3, 7), {10: 146}),
        ((2, 2, 3, 3), {5: 34}),
        ((3, 3, 7), {6: 60}),
        ((2, 3, 9), {4: 44, 5: 50}),
    ],
)
def test_the_defective_formats_are_the_known_ones(shape, expected, rng):
    assert defects(tensors(*shape), rng) == expected


@pytest.mark.parametrize("shape", [(2, 3, 4), (3, 3, 3), (2, 2, 7), (1, 3, 3), (2, 2, 2, 2)])
def test_slice_by_slice_elimination_finds_the_rank_of_terracinis_matrix(shape, rng):
    for rank in range(1, 7):
        matrix = terracini_matrix([MODULAR.random(rng, length, rank) for length in shape], MODULAR)
        assert secant(tensors(*shape), rank, rng).dimension == MODULAR.rank(matrix).value


def test_alexander_and_hirschowitz_found_every_defective_form(rng):
    found = {(f.lengths[0], f.degree): short for f in form_formats(130) if (short := defects(f, rng))}
    assert found == {(3, 4): {5: 14}, (4, 4): {9: 34}, (5, 4): {14: 69}, (5, 3): {7: 34}}


def test_forms_of_high_degree_fill_their_space_where_floats_fall_short(rng):
    assert secant(forms(3, 20), 77, rng).dimension == 231


@pytest.mark.parametrize(
    ("variables", "degree", "rank"), [(1, 5, 1), (4, 1, 1), (5, 2, 5), (2, 9, 5), (3, 4, 6)]
)
def test_generic_ranks_of_forms(variables, degree, rank, rng):
    assert len(secant_dimensions(forms(variables, degree), rng)) == rank


@pytest.mark.parametrize(
    ("format", "rank", "contact"),
    [
        (tensors(4, 4, 4), 5, 0),
        (tensors(4, 4, 4), 6, 1),
        (tensors(3, 6, 6), 8, 4),
        (tensors(2, 2, 2, 2, 2), 5, 1),
        (tensors(3, 3, 6), 5, 4),
        (tensors(2, 3, 4), 3, 2),
        (tensors(3, 4, 5), 6, None),
        (forms(3, 6), 8, 0),
        (forms(3, 6), 9, 1),
    ],
)
def test_dimensions_of_contact_loci(format, rank, contact, rng):
    assert secant(format, rank, rng).contact == contact


def test_the_census_finds_the_exceptions_and_sets_apart_what_it_cannot_reach(rng):
    assert len(tensor_formats(3, 1000)) == 543
    assert failures(tensor_formats(3, 400), rng) == {
        (tensors(3, 4, 4), 5, "defective"),
        (tensors(4, 4, 4), 6, "contact"),
        (tensors(3, 6, 6), 8, "contact"),
        (tensors(4, 7, 14), 17, "out_of_reach"),
    }


def test_three_kinds_of_form_have_a_contact_curve(rng):
    assert failures(form_formats(130), rng) == {
        (forms(3, 6), 9, "contact"),
        (forms(4, 4), 8, "contact"),
        (forms(6, 3), 9, "contact"),
    }


def test_the_bounds_for_cubes():
    cubes = [(n, n, n) for n in range(4, 10)]
    assert [kruskal_bound(*cube) for cube in cubes] == [5, 6, 8, 9, 11, 12]
    assert [strassen_bound(*cube) for cube in cubes] == [None, None, 7, 11, 15, 20]
    assert [domanov_bound(*cube) for cube in cubes] == [5, 6, 8, 10, 12, 14]


def test_no_bound_claims_more_than_is_proved(rng):
    for format in tensor_formats(3, 200):
        # At the balance point of 2×k×k the decomposition is unique but the test does not apply.
        proved = format.lengths[1] if format.lengths[0] == 2 else proved_rank(format, rng)[0]
        assert all(
            (bound(*format.lengths) or 0) <= proved
            for bound in (kruskal_bound, strassen_bound, domanov_bound)
        )


def test_long_products_of_residues_are_exact():
    row = np.full((1, 20_000), PRIME - 1)
    assert MODULAR.multiply(row, row.T)[0, 0] == 20_000


@pytest.mark.parametrize("format", [tensors(100, 100, 100), forms(50, 50), forms(1, 1000)])
def test_a_format_past_the_limit_is_refused(format, rng):
    with pytest.raises(ValueError, match="too large"):
        secant_dimensions(format, rng)


@pytest.mark.parametrize("bound", [kruskal_bound, strassen_bound, domanov_bound])
@pytest.mark.parametrize("shape", [(3, 3, 9), (6, 7, 8)])
def test_the_order_of_the_modes_changes_no_bound(bound, shape):
    assert bound(*shape[::-1]) == bound(*shape)
