"""Two records, and the rows that a reviewer reads."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from figwright import attachment, noise, within
from figwright.records.conversion import convert
from figwright.records.record import Record
from figwright.review.changes import compare_records
from figwright.review.wording import rows_of

NAN, INFINITY = float("nan"), float("inf")


def record(results, seed=0, **settings):
    converted = convert(results)
    return Record("kind", seed, settings, converted.results, converted.tolerances)


def rows(old, new):
    return [tuple(row) for row in rows_of(compare_records("run", record({"x": old}), record({"x": new})))]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        (8.98e-9, 8.98e-6, ("8.98·10⁻⁹", "8.98·10⁻⁶", "×1000")),
        (8.98e-6, 8.98e-9, ("8.98·10⁻⁶", "8.98·10⁻⁹", "÷1000")),
        (1.6e-19, 3.2e-19, ("1.6·10⁻¹⁹", "3.2·10⁻¹⁹", "+100%")),
        (0.5, 0.5000005, ("0.5", "0.50000050", "+0.0001%")),
        (0.123456, 0.123458, ("0.1234560", "0.1234580", "+0.00162%")),
        (-2.0, 2.0, ("−2", "2", "+200%")),
        (2.0, 0.0, ("2", "0", "−100%")),
        (0.0, 1e-300, ("0", "10⁻³⁰⁰", "from zero")),
        (10**30, 10**30 + 1, (str(10**30), str(10**30 + 1), "+10⁻²⁸%")),
        (1.0, NAN, ("1", "NaN", "")),
        (INFINITY, -INFINITY, ("∞", "−∞", "")),
        (True, 1, ("true", "1", "")),
        (None, "null", ("null", '"null"', "")),
        ([1, 2], 3, ("[1, 2]", "3", "")),
        (noise(3e-16), noise(2e-11), ("10⁻¹⁶", "10⁻¹¹", "rounding error")),
    ],
)
def test_a_move_is_shown_with_old_new_and_relative_change(old, new, shown):
    assert rows(old, new) == [("x", *shown)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (1.0, 1.000000005),
        (NAN, NAN),
        (2, 2.0),
        (noise(1e-17), noise(9e-15)),
        (within(100, abs=1), within(101, abs=1)),
        (within([1.0, 2.0], rel=0.1), within([1.05, 1.9], rel=0.1)),
        (within(1.0, rel=0.1), within(1.0, rel=0.01)),
    ],
)
def test_what_is_within_tolerance_is_not_shown(old, new):
    assert rows(old, new) == []


@given(st.floats(allow_nan=False), st.floats(allow_nan=False), st.sampled_from([0, 1e-8, 1e-7, 1e-4]))
def test_the_two_sides_of_a_move_never_read_alike(one, other, nudge):
    for _, old, new, _ in rows(one, one * (1 + nudge) if nudge else other):
        assert old != new


def test_whole_numbers_beyond_any_float_are_compared():
    [(name, _, _, remark)] = rows([10**400, 1], [10**800, 2])
    assert (name, remark) == ("x[0]", "×10⁴⁰⁰, worst of 2 moved in 2")


def test_a_series_is_summed_up_by_its_relatively_worst_point():
    assert rows([[100.0, 1e-30], [1e-40, 5.0]], [[150.0, 1e-10], [1e-10, 5.0]]) == [
        ("x[1][0]", "10⁻⁴⁰", "10⁻¹⁰", "×10³⁰, worst of 3 moved in 4")
    ]


def test_a_longer_series_does_not_hide_a_move_in_its_first_part():
    assert rows([1, 2, 3, 4, 5], [1, 2, 3, 4, 5, 6]) == [("x", "5 entries", "6 entries", "length changed")]
    assert rows([1, 2], [1, 3, 5])[1] == ("x[1]", "2", "3", "+50%, 1 moved in 2")


def test_values_that_come_and_go_are_named():
    assert rows({"a": 1, "b": None}, {"a": 1, "c": 2}) == [
        ("x.c", "—", "2", "added"),
        ("x.b", "null", "—", "removed"),
    ]


def test_an_attachment_is_compared_by_its_hash():
    assert rows(attachment("a.txt", b""), attachment("a.txt", b"abc")) == [
        ("x", "a.txt (e3b0c442)", "a.txt (ba7816bf)", "")
    ]


@pytest.mark.parametrize(
    ("loosened", "bound"),
    [(within(1.1, rel=0.5), "rel 0.5"), (within(1.1, abs=1), "abs 1"), (noise(1.1), "noise")],
)
def test_a_loosened_tolerance_is_shown_and_hides_no_move(loosened, bound):
    assert rows(1.0, loosened) == [
        ("x", "1", "1.1", "+10%"),
        ("x", "rel 10⁻⁸", bound, "tolerance loosened"),
    ]


def test_a_tolerance_loosened_for_one_entry_is_shown_there():
    old, new = within([1.0, 2.0], rel=1e-3), [within(1.0, rel=1e-3), within(2.0, rel=0.1)]
    assert rows(old, new) == [("x[1]", "rel 10⁻³", "rel 0.1", "tolerance loosened")]


def test_settings_are_compared_exactly_and_shown_as_written():
    old = record({}, target={"noise": 1.0}, sizes=list(range(100)))
    new = record({}, seed=7, target={"noise": 1.000000001}, sizes=[*range(99), 500])
    seed, target, sizes = rows_of(compare_records("run", old, new))
    assert seed[:3] == ("seed", "0", "7")
    assert target[:3] == ("settings.target.noise", "1.0", "1.000000001")
    assert sizes.old.endswith("98, 99]") and sizes.new.endswith("98, 500]") and len(sizes.new) < 70
