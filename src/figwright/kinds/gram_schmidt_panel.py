"""Classical and modified Gram–Schmidt side by side on a Hilbert matrix: which columns of Q overlap.

Results:
classical: its `overlaps`, the sizes of the entries of QᵀQ − I; the `worst` of them; and its `residual`
modified: the same
triangle_difference: the Frobenius distance between the two R factors, over the norm of R
last_pivot_ratio: the last diagonal entry of the classical R over that of the modified R
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import gram_schmidt
from figwright.numerics.constructions import hilbert
from figwright.numerics.norms import relative_distance

TITLE = "The two Gram–Schmidts on a Hilbert matrix"
CAPTION = """The entries of $Q^\\mathsf{T} Q - I$ for the {{ settings.size }}×{{ settings.size }} Hilbert
matrix; a cell marked −7 holds about $10^{-7}$. The largest is {{ classical.worst }} for classical
Gram–Schmidt and {{ modified.worst }} for modified. Their residuals are {{ classical.residual }} and
{{ modified.residual }}."""

FLOOR = 1e-16
# The factors use no BLAS, and are the same on every CPU. Only the product QᵀQ rounds differently.
ROUNDING = 1e-15


class Settings(figwright.Settings):
    size: int = Field(default=8, ge=2, le=100)
    """The number of rows and of columns. From 12 up, the matrix is singular to working precision."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    matrix = hilbert((settings.size, settings.size))
    classical, modified = gram_schmidt.classical(matrix), gram_schmidt.modified(matrix)
    difference = relative_distance(modified[1], classical[1])
    return {
        "classical": _faults(matrix, *classical),
        "modified": _faults(matrix, *modified),
        "triangle_difference": _with_tolerance(difference),
        "last_pivot_ratio": classical[1][-1, -1] / modified[1][-1, -1],
    }


def _faults(matrix: np.ndarray, basis: np.ndarray, triangle: np.ndarray) -> dict[str, Any]:
    overlaps = np.abs(gram_schmidt.overlaps(basis))
    return {
        "overlaps": figwright.within(overlaps, abs=ROUNDING),
        "worst": _with_tolerance(overlaps.max()),
        "residual": figwright.noise(gram_schmidt.residual(matrix, basis, triangle)),
    }


def _with_tolerance(fault: Any) -> object:
    """The digits of a small fault are luck: another order of the rows gives others."""
    return figwright.noise(fault) if fault < 1e-3 else fault


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    titles = {"classical": "Classical: against the column", "modified": "Modified: against what is left"}
    shade = charts.log("overlap of two columns of Q", limits=(FLOOR, 1), ticks=[1e-16, 1e-12, 1e-8, 1e-4, 1])
    for name, panel in zip(titles, charts.panels(figure, titles.values()), strict=True):
        overlaps = np.maximum(results[name]["overlaps"], FLOOR)
        powers = [[charts.number(power) for power in row] for row in np.log10(overlaps).round()]
        charts.heat(panel, overlaps, shade=shade, text=powers, colour="red")
