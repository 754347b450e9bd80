import numpy as np
import pytest
from measuring import measured
from numpy.testing import assert_allclose
from pydantic import ValidationError

import figwright


def test_the_plane_through_w_has_2222_positive_cells_and_1874_negative():
    plane = measured("hyperdeterminant_plane")
    assert (plane["positive"], plane["negative"], plane["zero"]) == (2222, 1874, 0)
    assert plane["share"] == pytest.approx(2222 / 4096)


def test_rows_of_the_plane_run_upwards_and_columns_to_the_right():
    # With slices I and [[x, 1], [y, 0]] the hyperdeterminant is x² + 4y, and the centres are −2, 0 and 2.
    base = {"family": "entries", "values": [[[1, 0], [0, 1]], [[0, 1], [0, 0]]]}
    plane = measured("hyperdeterminant_plane", base=base, across=[1, 0, 0], up=[1, 1, 0], span=3, cells=3)
    assert plane["signs"] == ["---", "+0+", "+++"]
    assert plane["area_share"] == pytest.approx(5 / 8)


def test_a_plane_needs_a_2x2x2_base_and_two_different_entries():
    with pytest.raises(figwright.BadInput, match="not 6×6×6"):
        measured("hyperdeterminant_plane", base={"family": "planted"})
    with pytest.raises(ValidationError, match="different entries"):
        measured("hyperdeterminant_plane", across=[0, 0, 0])


def test_the_share_of_rank_two_is_a_quarter_of_pi():
    assert measured("typical_rank", draws=1_000_000)["share"] == pytest.approx(np.pi / 4, abs=4 * 0.00041)
    assert measured("typical_rank", draws=19_953)["standard_error"] == pytest.approx(0.002906, abs=1e-6)


def test_more_draws_leave_the_earlier_ones_alone():
    few, many = measured("typical_rank", draws=1000), measured("typical_rank", draws=50_000)
    assert many["running_share"][many["drawn"] == 1000] == few["share"]


def test_distance_times_term_falls_to_root_three_along_the_border_sequence():
    sequence = measured("border_sequence")
    assert_allclose(sequence["product"][[0, 1, 2, -1]], [2.519456, 1.916600, 1.777415, 1.732054], atol=1e-6)
    assert sequence["distance"][-1] == pytest.approx(0.00169146, abs=1e-8)
    assert sequence["larger_term"][-1] == pytest.approx(1024.0015, abs=1e-4)
    assert_allclose(sequence["hyperdeterminant"], 4.0 ** -np.arange(1, 11))


def test_the_step_has_a_condition_of_2n2_plus_1_which_does_not_explain_the_swamp():
    step = measured("step_conditioning", n=[128, 1024])
    assert_allclose(step["condition"], [32769, 2097153], rtol=1e-9)
    assert np.all(step["drift"] < [1e-10, 1e-8])
    assert_allclose(step["random_error"], 0.0118, atol=3e-4)
    assert_allclose(step["random_error"], step["swamp_error"], rtol=1e-3)


def test_a_ridge_of_1e_14_moves_a_fit_from_the_answer_by_more_than_rounding():
    assert_allclose(
        measured("step_conditioning", n=[128, 1024], ridge=1e-14)["drift"], [1.4e-10, 9.2e-9], rtol=0.05
    )


def test_only_w_has_a_border_rank_below_its_rank():
    table = measured("orbit_table", lowest=0)
    assert np.array(table["orbit"])[table["border_rank"] < table["real_rank"]].tolist() == ["W"]
    assert (table["count"].tolist(), table["total"]) == ([1, 27, 18, 18, 18, 40, 130, 4], 256)


def test_too_many_tensors_to_count_are_refused():
    with pytest.raises(ValidationError, match="from -1 to 3"):
        measured("orbit_table", highest=4)
