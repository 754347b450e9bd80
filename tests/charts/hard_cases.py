"""Figures that are awkward to lay out, by name. Several test files draw them all."""

import re
from pathlib import Path

import numpy as np

from figwright import charts

T = np.linspace(1, 10, 30)
LONG = "a label that goes on for rather longer than anybody would think wise"
CASES = {}


def case(draw):
    CASES[draw.__name__] = draw


@case
def eight_series_that_end_together(figure):
    charts.lines(figure, T, {f"series {n}": n / T**3 for n in range(8)}, x="step", y="value")


@case
def twenty_series(figure):
    charts.lines(figure, T, {f"run {n}": np.sin(T + n) for n in range(20)})


@case
def long_labels(figure):
    plot = charts.lines(figure, T, {LONG: T, "x" * 70: 11 - T}, x=LONG * 2, y=LONG * 2)
    plot.rule(x=3, label=LONG).note(5.5, 5.5, "where they cross")


@case
def zeros_and_gaps_on_log_axes(figure):
    series = {"error": [1, None, 1e-5, 0, 0], "other": [np.nan, 1e-2, 1e-3, -1, np.inf]}
    charts.lines(figure, [0, 1e-6, 1e-4, 1e-2, 1], series, x=charts.log("ridge"), y=charts.log("error"))


@case
def next_to_nothing(figure):
    constant, single, empty, zeros = charts.panels(figure, ["constant", "one point", "none", "zeros"])
    charts.lines(constant, [1, 2, 3], {"flat": [0.3, 0.3, 0.3 + 1e-16]})
    charts.lines(single, [4], {"alone": [7]}, y=charts.log())
    charts.lines(empty, [], {"nothing": []}).band([], [], [], "no band")
    charts.lines(zeros, [1, 2], {"exact": [0, 0], "missing": [None, None]}, y=charts.log())


@case
def extreme_ranges(figure):
    tiny, huge, close, short = charts.panels(figure, 4)
    charts.lines(tiny, T * 1e-20, {"tiny": T * 1e-300})
    charts.lines(huge, [1, 2, 3], {"huge": [1e-300, 1, 20**200]}, y=charts.log())
    charts.lines(close, T * 1e4, {"close": 1 + T * 1e-7})
    charts.lines(short, T, {"short": 2 + T / 10}, x=charts.log(), y=charts.log())


@case
def stacked_plots_with_limits(figure):
    top, bottom = charts.panels(figure, 2, columns=1)
    charts.lines(top, T, {"clipped": T**2}, y=charts.Axis("size", limits=(0, 50))).rule(y=99, label="off")
    plot = charts.plot(bottom, x="step", y=charts.log("error"), height=140)
    plot.line(T, 10**-T, "measured error").reference(T, 10**-T, "closed form").span(
        y=(1e-9, 1e-7), label="low"
    )


@case
def awkward_bars(figure):
    rows = charts.bars(figure, [LONG, "b", "c", "d"], [-3, 0, None, 5.5], x="change")
    rows.rule(1, "one rule").rule(1.1, "another rule")
    values = {"first": [1e-16, 0], "second": [1e26, 5920]}
    charts.bars(figure, ["a", "b"], values, x=charts.log("stored"), notes={"first": [LONG, "none"]})


@case
def awkward_strips(figure):
    samples = {"ours": [[], [0, 1e-9, 1e-3], [2]], "theirs": [10**-T, [None], [1, 1]]}
    charts.strips(figure, ["none", "with zero", "one"], samples, x=charts.log("error"))


@case
def many_points(figure):
    x, y = np.random.default_rng(0).normal(size=(2, 400))
    charts.scatter(figure, {"left": (x - 2, y), "right": (x + 2, -y)})


@case
def plane_with_a_sliver(figure):
    x, y = np.meshgrid(*[np.linspace(-1, 1, 41)] * 2)
    cells = np.where(np.abs(x - y) < 0.01, 2, np.hypot(x, y) < 0.6)
    charts.plane(figure, cells, {0: "outside", 1: "in", 2: "diagonal", 3: "absent"}, extent=(-1, 1, -1, 1))


@case
def large_and_small_matrices(figure):
    large, small = charts.panels(figure, ["64×64", "signs and gaps"])
    charts.heat(large, np.sin(np.outer(np.arange(64), np.arange(64)) / 99), x="column", y="row")
    charts.heat(small, [[1, -0.5, None], [0, 0.25, 2]], text=True)


@case
def crowded_tables(figure):
    words = [["unique", "not unique", "undecided"] * 3] * 2
    columns = [f"criterion {n}" for n in range(9)]
    charts.table(figure, words, rows=[LONG, "b"], columns=columns, colours={"unique": 2, "not unique": 4})


@case
def plain_single_axes(figure):
    axes = figure.subplots()
    axes.loglog(T**4, 10 ** (-3 * T), label="$5 <b> & $6")
    axes.set(title=LONG, xlabel=LONG, ylabel="‖A ⊗ B‖, relative")
    axes.legend()


@case
def plain_styled_axes(figure):
    axes = figure.subplots()
    axes.plot(T, -1e4 * T, label="falling")
    axes.tick_params(colors="#0a7548")
    axes.set(xlabel="step", ylabel="height", title="Styled")
    axes.legend(bbox_to_anchor=(1, 1), loc="upper left")


@case
def wide_labels_at_the_corner(figure):
    charts.lines(figure, [1e-12, 1], {"a": [1e-16, 1]}, x=charts.log(), y=charts.log(limits=(1e-16, 1)))


@case
def plain_panels(figure):
    left, middle, right = figure.subplots(1, 3)
    left.semilogy(T, 2 + T / 10)
    middle.bar(["first method", "second method", "third method"], [1e-9, 2e-9, 3e-9])
    right.hist(T)
    left.set(title="Short range", ylabel="value")
    figure.suptitle("Three panels")
    figure.tight_layout()


@case
def plain_image_and_twin(figure):
    top, bottom = figure.subplots(2)
    figure.colorbar(top.imshow(np.outer(T, T), norm="log", aspect="auto"), label="size")
    bottom.plot(T)
    bottom.twinx().set_ylabel("other")


@case
def plain_three_dimensions(figure):
    axes = figure.add_subplot(projection="3d")
    axes.plot(T, T, np.sin(T))
    axes.set_zlabel("height")


def documented():
    """The examples in the manual."""
    manual = (Path(__file__).parents[2] / "docs" / "charts.md").read_text()
    return {
        f"manual_{n}": lambda figure, code=code: exec(code, {"np": np, "charts": charts, "figure": figure})
        for n, code in enumerate(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    }
