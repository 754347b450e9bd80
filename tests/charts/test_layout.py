import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from figwright.charts import Axis, lettering, log, number
from figwright.charts.boxes import Box
from figwright.charts.placement import Room, along, stack
from figwright.charts.planes import outlines
from figwright.charts.scales import Scale, floats

AREA = Box(0, 0, 300, 200)


def labels(axis, values):
    scale = Scale(axis, [floats(values)])
    scale.start, scale.end = 0, 500
    return [label for _, label in scale.ticks(level=True)]


@pytest.mark.parametrize(
    ("axis", "values", "expected"),
    [
        (Axis(), [0, 0.97], "0 0.2 0.4 0.6 0.8 1"),
        (Axis(), [1, 2, 3], "1 2 3"),
        (Axis(), [0, 3e-20], "0 5·10⁻²¹ 10⁻²⁰ 1.5·10⁻²⁰ 2·10⁻²⁰ 2.5·10⁻²⁰ 3·10⁻²⁰"),
        (Axis(percent=True), [0, 1], "0% 20% 40% 60% 80% 100%"),
        (log(), [1e-15, 1], "10⁻¹⁵ 10⁻¹² 10⁻⁹ 10⁻⁶ 10⁻³ 1"),
        (log(), [1, 20], "1 2 5 10 20"),
        (log(), [0, None, 1e-3, 1], "0 10⁻³ 10⁻² 10⁻¹ 1"),
        (log(floor=1e-3), [0, 1], "10⁻³ 10⁻² 10⁻¹ 1"),
    ],
)
def test_ticks(axis, values, expected):
    assert labels(axis, values) == expected.split()


def test_numbers():
    values = [0.375, -2222, 3.27e-5, 1e12, 9.999e-5, -0.0, None, np.inf]
    assert [number(value) for value in values] == [
        "0.375",
        "−2222",
        "3.27·10⁻⁵",
        "10¹²",
        "10⁻⁴",
        "0",
        "–",
        "∞",
    ]


def test_wrapping_loses_nothing_and_fits():
    text = "one two " + "m" * 30 + " three"
    lines = lettering.wrap(text, 80)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert lettering.widest(lines) <= 80


def test_colliding_labels_share_the_move_and_others_stay():
    assert stack([104, 30, 100], [20, 20, 20], 0, 200).tolist() == [112, 30, 92]
    assert stack([199, 200], [20, 40], 0, 200).tolist() == [150, 180]


@pytest.mark.parametrize("seed", range(5))
def test_labels_are_near_their_line_and_touch_no_line_and_no_label(seed):
    rng = np.random.default_rng(seed)
    lines = [along(np.column_stack([[0, 150, 300], rng.uniform(0, 200, 3)]), AREA) for _ in range(3)]
    room = Room(AREA, lines)
    boxes = [room.beside(line, 50, 20, (5, 8, 12)) for line in lines]

    def gap(box, points):
        return np.hypot(*(points - points.clip((box.left, box.top + 3), (box.right, box.bottom - 3))).T).min()

    for n, box in enumerate(boxes):
        assert gap(box, lines[n]) <= 12.01
        assert gap(box, np.concatenate(lines)) > 0
        for other in boxes[:n]:
            assert abs(box.left - other.left) >= 50 or abs(box.top - other.top) >= 20


def test_a_full_plot_has_no_room():
    lines = [along(np.array([(0.0, y), (300, y)]), AREA) for y in range(0, 201, 10)]
    assert Room(AREA, lines).beside(lines[9], 50, 20, (5, 8, 12)) is None


def test_outlines_enclose_exactly_the_cells():
    mask = np.random.default_rng(0).random((20, 30)) < 0.6
    shoelace = sum(x @ np.roll(y, -1) - y @ np.roll(x, -1) for y, x in (ring.T for ring in outlines(mask)))
    assert shoelace / 2 == mask.sum()


@given(
    st.floats(-1e300, 1e300).filter(lambda x: x == 0 or abs(x) > 1e-300),
    st.integers(-16, 3),
    st.booleans(),
    st.booleans(),
)
def test_any_range_gets_ticks_and_holds_its_values(start, decades, is_log, snug):
    values = floats([start, start + (abs(start) or 1) * 10.0**decades])
    values = np.abs(values) if is_log else values
    scale = Scale(Axis(log=is_log), [values], snug=snug)
    scale.start, scale.end = 0, 500
    assert ((scale(values) > -0.5) & (scale(values) < 500.5)).all()
    ticks = [label for _, label in scale.ticks(level=True)]
    assert 2 <= len(set(ticks)) == len(ticks) <= 8
