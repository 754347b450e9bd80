import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from charts.hard_cases import CASES
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from figwright import charts
from figwright.charts.export import render, save
from figwright.palette import LIGHT

CHART, PLAIN = CASES["stacked_plots_with_limits"], CASES["plain_single_axes"]


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_another_process_with_its_own_matplotlibrc_gives_the_same_bytes(tmp_path):
    (tmp_path / "matplotlibrc").write_text(
        "font.size: 30\nlines.linewidth: 9\nsvg.fonttype: path\nbackend: qtagg"
    )
    script = f"""
import sys; sys.path[:0] = {[str(Path(__file__).parents[1]), *sys.path]!r}
from charts.hard_cases import CASES, charts
for name in "plain_single_axes", "stacked_plots_with_limits":
    sys.stdout.buffer.write(charts.export.render(CASES[name], 640).encode())
assert "matplotlib.pyplot" not in sys.modules
"""
    env = os.environ | {"MPLBACKEND": "tkagg", "SOURCE_DATE_EPOCH": "1"}
    other = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=env, capture_output=True, check=True
    )
    assert other.stdout.decode() == render(PLAIN, 640) + render(CHART, 640)


def test_settings_are_restored_even_when_drawing_fails():
    with matplotlib.rc_context({"font.size": 31}):
        with pytest.raises(ZeroDivisionError):
            render(lambda figure: 1 / 0, 640)
        assert matplotlib.rcParams["font.size"] == 31


@pytest.mark.parametrize("draw", [CHART, PLAIN])
def test_svg_is_fit_to_be_inlined(draw):
    svg = render(draw, 340)
    root = ElementTree.fromstring(svg)
    assert root.get("viewBox") == f"0 0 340 {root.get('height')}"
    assert root.get("font-family").startswith("'Source Sans 3'")
    assert not re.search("DOCTYPE|metadata|<style|figwright", svg)
    assert set(re.findall(r' id="(\w+)"', svg)) == set(re.findall(r'(?:url\(|href=")#(\w+)', svg)) != set()
    assert set(re.findall(r"(?:fill|stroke):(#\w+)", svg)) <= set(LIGHT.values()) - {LIGHT["paper"]}
    assert len(svg.encode()) < 8000


def test_a_region_of_a_plane_is_one_shape_however_many_its_cells_and_so_has_no_seams():
    def paths(cells):
        signs = np.sign(np.add.outer(np.arange(cells), np.arange(cells)) - cells + 0.5)
        svg = render(lambda figure: charts.plane(figure, signs, {-1: "a", 1: "b"}, extent=(0, 1, 0, 1)), 640)
        return svg.count("<path"), svg.count("<image")

    assert paths(40) == paths(4)


def test_plain_matplotlib_keeps_text_as_text_and_gets_unicode_powers():
    assert {"$5 <b> & $6", "10⁻¹²", "10⁴"} <= set(texts(render(PLAIN, 640)))


def test_a_control_character_in_a_label_does_not_break_the_svg():
    assert "a\ufffd\ufffdb" in texts(render(lambda figure: charts.bars(figure, ["a\x01\uffffb"], [1]), 340))


def test_plain_marks_line_up_with_the_ticks():
    def draw(figure):
        axes = figure.subplots()
        axes.semilogy([0, 4, 10], [1, 1e-3, 1e-6], "o")
        axes.invert_yaxis()

    root = ElementTree.fromstring(render(draw, 640))
    middle, labels = root.findall(".//{*}use")[1], {e.text: e for e in root.iterfind(".//{*}text")}
    assert float(middle.get("x")) == pytest.approx(float(labels["4"].get("x")), abs=0.2)
    baseline_drop = 4.3
    assert float(middle.get("y")) + baseline_drop == pytest.approx(float(labels["10⁻³"].get("y")), abs=0.2)


def test_styled_ticks_keep_their_style():
    assert f"stroke:{LIGHT['green']}" in render(CASES["plain_styled_axes"], 640)


def test_a_size_set_by_draw_keeps_its_proportions_at_the_width_asked_for():
    svg = render(lambda figure: (figure.set_size_inches(8, 4), figure.subplots()), 640)
    assert 'viewBox="0 0 640 320"' in svg


@pytest.mark.parametrize("name", ["next_to_nothing", "plain_panels"])
def test_panels_stack_when_narrow(name):
    wide, narrow = (int(ElementTree.fromstring(render(CASES[name], w)).get("height")) for w in (640, 340))
    assert narrow > 1.8 * wide


def test_a_line_past_the_limits_is_drawn_up_to_them(tmp_path):
    def draw(figure):
        charts.plot(figure, y=charts.Axis(limits=(0, 1))).line([0, 1], [0, 2])

    save(draw, tmp_path / "line.png")
    picture = imread(tmp_path / "line.png")
    columns = np.isclose(picture[..., :3], to_rgb(LIGHT["blue"]), atol=0.01).all(axis=2).any(axis=0)
    assert picture.shape[1] == 3 * 640
    assert columns.mean() == pytest.approx(0.47, abs=0.02)


def test_a_large_matrix_has_its_first_row_at_the_top(tmp_path):
    matrix = np.zeros((40, 40))
    matrix[:10, :10] = 1
    save(lambda figure: charts.heat(figure, matrix), tmp_path / "heat.png", 340)
    picture = imread(tmp_path / "heat.png")
    row, column = np.median(np.argwhere(picture[..., 2] - picture[..., 0] > 0.4), axis=0)
    assert row < picture.shape[0] / 3 and column < picture.shape[1] / 3


def test_a_sorted_plot_does_not_depend_on_the_order_of_its_values():
    def drawn(x, **options):
        x = np.array(x)
        return render(lambda f: charts.lines(f, x, {"square": x**2}, **options).band(x, -x, x), 340)

    assert drawn([2, 3, 1], sort=True) == drawn([1, 2, 3]) != drawn([2, 3, 1])


def test_pdf_is_reproducible_and_other_formats_are_refused(tmp_path):
    save(CHART, tmp_path / "a.pdf")
    save(CHART, tmp_path / "b.pdf")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    with pytest.raises(ValueError, match=r"\.pdf, \.png or \.svg"):
        save(CHART, tmp_path / "a.gif")


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda f: charts.lines(f, [1, 2, 3], {"a": [1, 2]}), "one length"),
        (lambda f: charts.plot(f).line([1], [1], colour="teal"), "no colour 'teal'"),
        (lambda f: charts.plot(f).rule(), "either x or y"),
        (lambda f: charts.plot(f, y=charts.log(limits=(0, 1))), "positive on a log axis"),
        (lambda f: charts.bars(f, ["a"], [1, 2]), "1 labels but 2 values"),
        (lambda f: charts.heat(f, [[1, 2]], columns=["a"]), "names for 1×1 cells"),
        (lambda f: (charts.plot(f), f.subplots()), "not both"),
    ],
)
def test_mistakes_are_named(draw, message):
    with pytest.raises(ValueError, match=message):
        render(draw, 640)
