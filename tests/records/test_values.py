import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figwright.records.conversion import convert
from figwright.records.formatting import fixed, percent, significant
from figwright.records.record import Record
from figwright.records.tolerance import same_scalar

NOISE = {"noise": True}


@pytest.mark.parametrize(
    ("value", "tolerance", "text"),
    [
        (0.375, {}, "0.375"),
        (12.24, {}, "12.2"),
        (0.00327, {}, "3.27·10⁻³"),
        (0.07862, {}, "7.86·10⁻²"),
        (1.200297, {}, "1.20"),
        (-1e-4, {}, "−10⁻⁴"),
        (0.05, {}, "0.05"),
        (1234.5, {}, "1.23·10³"),
        (999.7, {}, "1.00·10³"),
        (0.99998, {}, "0.99998"),
        (1.0002, {}, "1.0002"),
        (0.9999999999, {}, "1.00"),
        (1.0, {}, "1"),
        (0.0, {}, "0"),
        (20**20, {}, "104857600000000000000000000"),
        (0, {}, "0"),
        (1.23456, {"rel": 0.01}, "1.2"),
        (1783, {"abs": 1}, "1783"),
        (1783, {"rel": 0.05}, "1800"),
        (3e-16, {"abs": 1e-12}, "<10⁻¹²"),
        (4.2e-15, NOISE, "10⁻¹⁴"),
        (0.0, NOISE, "10⁻¹⁶"),
        (math.nan, {}, "NaN"),
    ],
)
def test_a_number_is_printed(value, tolerance, text):
    assert significant(value, tolerance) == text


def test_filters_give_the_digits_asked_for_but_none_past_the_tolerance():
    assert significant(1 / 3, {}, 5) == "0.33333"
    assert significant(1 / 3, {"abs": 0.01}, 5) == "0.33"
    assert fixed(2 / 3, {}, 2) == "0.67"
    assert fixed(-0.001, {}, 1) == "0.0"
    assert percent(0.999373, {}, 4) == "99.9373%"
    assert percent(0.99996) == "99.996%"
    assert percent(0.5) == "50%"


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.floats(allow_nan=False, allow_infinity=False, allow_subnormal=False, min_value=-1e300, max_value=1e300)
)
def test_printing_never_misrounds(value):
    text = re.sub(
        "(·?)10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", lambda found: f"{'' if found[1] else 1}e{found[2]}", significant(value)
    )
    read = float(text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")))
    assert abs(read - value) <= 0.00501 * abs(value)


@pytest.mark.parametrize(
    ("old", "new", "tolerance", "same"),
    [
        (1.0, 1 + 5e-9, {}, True),
        (1.0, 1 + 1e-6, {}, False),
        (1.6e-19, 3.2e-19, {}, False),
        (10**400, 10**400 + 1, {}, False),
        (1, True, {}, False),
        (100, 101, {"abs": 1}, True),
        (0.0, 9e-15, NOISE, True),
        (1e-16, 2e-14, NOISE, False),
        (math.nan, math.nan, {}, True),
        (math.inf, 1e308, {"rel": 1}, False),
    ],
)
def test_two_values_are_the_same(old, new, tolerance, same):
    assert same_scalar(old, new, tolerance) == same_scalar(new, old, tolerance) == same


NAMES = st.text("abc.é[", min_size=1)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text()


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.dictionaries(
        NAMES,
        st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(NAMES, inner), max_leaves=10),
    )
)
def test_a_record_round_trips(results):
    record = Record("kind", 0, {}, convert(results).results, {})
    assert repr(Record.from_bytes(record.to_bytes())) == repr(record)
