import subprocess
import sys

import pytest
from measuring import drawn, measured
from pydantic import ValidationError

from figwright import BadInput

KINDS = [
    "secant_dimensions",
    "identifiability_census",
    "identifiability_bounds",
    "criteria_table",
    "uniqueness_certificate",
    "binary_form",
    "decomposition_count",
    "gamma_trick",
]


@pytest.mark.parametrize(
    ("settings", "generic", "defective"),
    [
        ({}, 5, [4]),
        ({"shape": [4, 3, 4]}, 6, [5]),
        ({"shape": [1, 1]}, 1, []),
        ({"variables": 5, "degree": 3}, 8, [7]),
    ],
)
def test_generic_and_defective_ranks(settings, generic, defective):
    results = measured("secant_dimensions", **settings)
    assert (results["generic_rank"], list(results["defective_ranks"])) == (generic, defective)


def test_the_census_of_higher_orders():
    results = measured("identifiability_census", entries=40, orders=[4, 5])
    assert results["defective"] == ["2×2×2×2 at rank 3", "2×2×3×3 at rank 5"]
    assert results["contact"] == ["2×2×2×2×2 at rank 5"]
    assert results["passed"] == results["formats"] - 3


def test_cubes_are_unique_to_the_parameter_count_except_at_four():
    results = measured("identifiability_bounds", sizes=[4, 5, 6, 7])
    assert list(results["ceiling"] - results["proved"]) == [1, 0, 0, 0]


def test_the_published_table_of_criteria():
    results = measured("criteria_table")
    assert list(results["kruskal"]) == [5, 6, 8, 9, 11, 12]
    assert list(results["compound"]) == [5, 6, 8, 9, 11, 13]
    assert list(results["contact_locus"]) == [4, 7, 8, 11, 12, 15]


def test_a_certificate_for_floats_states_its_tolerance_and_margin():
    results = measured("uniqueness_certificate", factors=[[[0.5, 0], [0, 2]]] * 3)
    assert (results["verdict"], results["criterion"]) == ("unique", "kruskal")
    assert (results["tolerance"], results["margin"]) == (1e-8, 1)


@pytest.mark.parametrize(
    ("coefficients", "text"),
    [
        ([7, -30, 42, -19], "−(x − 2y)³ + 8(x − 1.5y)³"),
        ([1, 0, -3, 0], "0.5(x − iy)³ + 0.5(x + iy)³"),
        ([0, 0], "0"),
    ],
)
def test_a_binary_form_is_written_as_its_sum_of_powers(coefficients, text):
    assert measured("binary_form", coefficients=coefficients)["decomposition"] == text


def test_a_count_comes_with_its_stopping_evidence():
    results = measured("decomposition_count", variables=3, degree=7, patience=6)
    assert (results["rank"], results["count"], results["stop"], results["quiet"]) == (12, 5, "quiet", 6)
    assert list(results["found"][-7:]) == [5] * 7


def test_infinitely_many_decompositions_are_not_counted():
    results = measured("decomposition_count", variables=3, degree=9)
    assert (results["count"], results["finite"], results["freedom"]) == (None, False, 19 * 3 - 55)


def test_every_turned_path_arrives():
    results = measured("gamma_trick", shape=[3, 4, 5], paths=10)
    assert results["arrived_real"] < results["arrived_gamma"] == 10


@pytest.mark.parametrize(
    ("kind", "settings", "message"),
    [
        ("secant_dimensions", {"shape": [50, 50, 50]}, "too large"),
        ("secant_dimensions", {"shape": [3, 3], "degree": 3}, "either shape"),
        ("secant_dimensions", {"shape": [3, 0, 3]}, "length 1 or more"),
        ("decomposition_count", {"variables": 3}, "both variables and degree"),
        ("decomposition_count", {"variables": 1000, "degree": 40}, "too large"),
        ("gamma_trick", {"variables": 3, "degree": 4}, "not perfect"),
        ("identifiability_census", {"entries": 2000, "orders": [3, 4, 5]}, "too large"),
        ("identifiability_census", {"entries": 20, "orders": [5]}, "no such format"),
        ("identifiability_bounds", {"sizes": [3, 30]}, "too large"),
        ("uniqueness_certificate", {"factors": [[[1, 2]], [[1]]]}, "one column a term"),
        ("uniqueness_certificate", {"rival": [[[1]], [[1]]]}, "the rival has shape"),
        ("binary_form", {"coefficients": [1e200, 1]}, "between"),
    ],
)
def test_unusable_settings_are_refused(kind, settings, message):
    with pytest.raises((ValidationError, BadInput), match=message):
        measured(kind, **settings)


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("secant_dimensions", {"shape": [1, 1]}),
        ("identifiability_census", {"entries": 8}),
        ("identifiability_bounds", {"sizes": [3], "proportions": [1, 1, 9]}),
        ("criteria_table", {"sizes": [3]}),
        ("uniqueness_certificate", {"factors": [[[0]], [[0]]]}),
        ("binary_form", {"coefficients": [0, 0]}),
        ("decomposition_count", {"shape": [2, 2], "rank": 2}),
        ("decomposition_count", {"paths": 1}),
        ("gamma_trick", {"paths": 1}),
    ],
)
def test_the_smallest_cases_are_drawn(kind, settings):
    assert "</text>" in drawn(kind, width=340, **settings)


def test_nothing_here_imports_the_cp_solver():
    modules = [f"kinds.{kind}" for kind in KINDS] + [
        f"numerics.counting.{name}" for name in ("gamma", "multistart")
    ]
    imports = ", ".join(f"figwright.{module}" for module in modules)
    program = f"import sys, {imports}; sys.exit('figwright.numerics.cp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
