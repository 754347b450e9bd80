"""WCAG contrast by arithmetic, since browsers' checkers leave text in an SVG undecided."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from figwright.charts import heatmaps, marks, planes
from figwright.palette import DARK, LIGHT, SERIES

TEXT = ("ink", "muted", *SERIES)
both_themes = pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])


def contrast(one, other):
    rgb = np.array([to_rgb(one), to_rgb(other)])
    light = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4) @ (0.2126, 0.7152, 0.0722)
    return (light.max() + 0.05) / (light.min() + 0.05)


def tint(theme, name, opacity):
    return opacity * np.array(to_rgb(theme[name])) + (1 - opacity) * np.array(to_rgb(theme["paper"]))


def test_black_on_white_is_21():
    assert contrast("black", "white") == pytest.approx(21)


@both_themes
def test_every_label_reads_on_paper_and_on_a_band(theme):
    grounds = [theme["paper"], *(tint(theme, name, marks.BAND_TINT) for name in ("muted", *SERIES))]
    assert min(contrast(theme[name], ground) for name in TEXT for ground in grounds) >= 4.5


@both_themes
def test_ink_reads_on_the_darkest_cell_and_region(theme):
    opacity = max(heatmaps.DARKEST_UNDER_TEXT, planes.REGION_TINT)
    assert min(contrast(theme["ink"], tint(theme, name, opacity)) for name in SERIES) >= 4.5
