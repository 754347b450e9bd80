"""What a `draw` in plain matplotlib asks for is what the SVG shows."""

import re
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib import ticker

from figwright.charts.export import render
from figwright.palette import LIGHT

POWERS = 10.0 ** np.arange(1, 11)


def drawn(style, **subplot):
    svg = render(lambda figure: style(figure.add_subplot(**subplot)), 640)
    return svg, {text.text: text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")}


def inset(axes):
    axes.inset_axes([0.2, 0.4, 0.5, 0.5]).semilogy(POWERS)


def secondary_axis_made_before_the_scale(axes):
    axes.secondary_xaxis("top", functions=(lambda x: x * 1e3, lambda x: x / 1e3))
    axes.semilogx([1, 1e3], [0, 1])


def named_ticks_on_a_short_log_axis(axes):
    axes.semilogy([2, 5])
    axes.set_yticks([3], ["three"])


def mathtext_formatter(axes):
    axes.plot([0, 2])
    axes.set_yticks([0.5, 1.5])
    axes.ticklabel_format(useMathText=True)


def plain_numbers_on_a_log_axis(axes):
    axes.semilogy([1e7, 1e10])
    axes.yaxis.set_major_formatter(ticker.ScalarFormatter())


def powers_of_two(axes):
    axes.semilogx([16, 128], [0, 1], base=2)


@pytest.mark.parametrize(
    ("style", "label"),
    [
        (inset, "10¹⁰"),
        (secondary_axis_made_before_the_scale, "10⁶"),
        (named_ticks_on_a_short_log_axis, "three"),
        (mathtext_formatter, "1.5"),
        (plain_numbers_on_a_log_axis, "10¹⁰"),
        (powers_of_two, "64"),
    ],
)
def test_ticks_say_their_values_without_tex(style, label):
    svg, texts = drawn(style)
    assert label in texts
    assert "$" not in svg


def test_the_third_axis_is_ticked_like_the_others():
    assert "4·10⁶" in drawn(lambda axes: axes.plot([0, 1], [0, 1], [0, 5e6]), projection="3d")[1]


def test_titles_keep_their_style():
    def style(axes):
        axes.set_title("large", fontsize=22)
        axes.set_ylabel("green", color="C2")

    texts = drawn(style)[1]
    assert "font-size:22px" in texts["large"].get("style")
    assert LIGHT["green"] in texts["green"].get("style")


@pytest.mark.parametrize(
    "style", [lambda axes: axes.set_facecolor("#123456"), lambda axes: axes.set_title("a", color="#123456")]
)
def test_a_style_is_not_lost_to_the_house_frame(style):
    assert "fill:#123456" in drawn(style)[0]


def test_a_title_stands_clear_of_ticks_along_the_top():
    texts = drawn(lambda axes: (axes.matshow(np.eye(3)), axes.set(title="title", xticks=[0], yticks=[])))[1]
    assert float(texts["0"].get("y")) - float(texts["title"].get("y")) >= 20


def test_mathtext_needs_no_font():
    svg, _ = drawn(lambda axes: axes.set_ylabel(r"$\sqrt{x}$", parse_math=True))
    assert not re.search("sqrt|tspan|DejaVu|STIXSize", svg)
    assert svg.count("<path") > drawn(lambda axes: axes.set_ylabel("x", color="k"))[0].count("<path")


def test_the_ground_of_a_hatch_is_spelt_as_a_page_recolours_it():
    svg, _ = drawn(lambda axes: axes.bar([0], [1], hatch="//"))
    [pattern] = ElementTree.fromstring(svg).iterfind(".//{*}pattern")
    assert pattern[0].get("style") == f"fill:{LIGHT['blue']}"
    assert f"fill:url(#{pattern.get('id')})" in svg


def test_links_keep_their_addresses_and_gids_are_dropped():
    def style(axes):
        axes.plot([0, 1], url="https://example.org/a b#part", gid="mine")
        axes.text(0, 0, "see url(#this)", url="#part")

    svg, texts = drawn(style)
    assert re.findall('<a href="([^"]*)"', svg) == ["https://example.org/a%20b#part", "#part"]
    assert "see url(#this)" in texts
    assert "mine" not in svg


def test_a_mesh_is_one_image():
    svg, _ = drawn(lambda axes: axes.pcolormesh(np.eye(50)))
    assert svg.count('href="data:image/png;base64,iVBOR') == 1
    assert len(svg) < 20_000


def test_settings_changed_by_draw_leave_text_as_text_and_reach_no_later_figure():
    def restyle(axes):
        matplotlib.rcParams["font.family"].insert(0, "monospace")
        matplotlib.rcdefaults()
        axes.text(0, 0, "words")

    before = drawn(lambda axes: None)[0]
    assert "words" in drawn(restyle)[1]
    assert drawn(lambda axes: None)[0] == before
