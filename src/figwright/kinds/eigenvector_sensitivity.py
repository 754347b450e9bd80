"""What one small change does to two eigenvalues, their vectors and their plane, as the two draw together.

The matrix is diag(1, 1 + gap, 3, 4, …), and the change is the same at every gap. Angles are in radians.

Results:
shift: along `gaps`, as are the next four: the most that any eigenvalue moves
vector_angle: how far the first eigenvector turns
predicted_angle: the same in closed form, from the leading 2×2 block alone
plane_angle: how far the plane of the first two eigenvectors turns
plane_bound: Davis and Kahan's bound on that
"""

from typing import Annotated, Any, Literal

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics.eigenspaces import davis_kahan_bound, largest_angle, pair_angle
from figwright.numerics.matrices import perturbation
from figwright.numerics.streams import stream
from figwright.targets.lists import Distinct

TITLE = "Two close eigenvalues: their vectors against their plane"
CAPTION = """A symmetric change of norm {{ settings.perturbation }} {% if settings.coupling == "pair" %}that
couples only the close pair{% else %}in a random direction{% endif %}. Over these gaps the
{{ colour("first eigenvector", 0) }} turns by between {{ vector_angle | min }} and {{ vector_angle | max }}
radians. The {{ colour("plane of the pair", 1) }} turns by at most {{ plane_angle | max }}, and no
{{ colour("eigenvalue", 2) }} moves by more than {{ shift | max }}."""

ROUNDING = 1e-14


class Settings(figwright.Settings):
    gaps: Annotated[list[Annotated[float, Field(ge=1e-14, le=1)]], Distinct] = Field(
        default=[1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2], min_length=1, max_length=60
    )
    """The distances between the first two eigenvalues."""
    size: int = Field(default=6, ge=3, le=500)
    """The number of rows and of columns."""
    perturbation: float = Field(default=1e-6, ge=1e-10, le=0.1)
    """The 2-norm of the change."""
    coupling: Literal["random", "pair"] = "random"
    """Whether the change is a random symmetric matrix, or only the entry that joins the first two axes."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    size, norm = settings.size, settings.perturbation
    if settings.coupling == "pair":
        change = np.pad([[0, norm], [norm, 0]], (0, size - 2))
    else:
        change = perturbation(size, norm, stream(rng, "change"), symmetric=True)
    shifts, vector_angles, plane_angles = np.transpose([_effects(gap, change) for gap in settings.gaps])
    rounding = ROUNDING * size
    return {
        "shift": figwright.within(shifts, abs=rounding),
        "vector_angle": figwright.within(vector_angles, rel=max(1e-8, rounding / norm), abs=rounding),
        "predicted_angle": [pair_angle(gap, change) for gap in settings.gaps],
        "plane_angle": figwright.within(plane_angles, abs=rounding),
        "plane_bound": [davis_kahan_bound(norm, 2 - gap) for gap in settings.gaps],
    }


def _effects(gap: float, change: np.ndarray) -> tuple[float, float, float]:
    before, axes = np.array([1, 1 + gap, *range(3, len(change) + 1)]), np.eye(len(change))
    after, vectors = np.linalg.eigh(np.diag(before) + change)
    vector_angle, plane_angle = (largest_angle(axes[:, :count], vectors[:, :count]) for count in (1, 2))
    return np.abs(after - before).max(), vector_angle, plane_angle


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    gaps, across = settings.gaps, charts.log("gap between the two eigenvalues")
    plot = charts.plot(figure, x=across, y=charts.log("angle, or distance moved"), sort=True)
    plot.reference(gaps, results["predicted_angle"], "closed form")
    plot.points(gaps, results["vector_angle"], "eigenvector")
    # Anything smaller is rounding, and would stretch the axis over decades of nothing.
    for name, label in (("plane_angle", "plane"), ("shift", "eigenvalues")):
        plot.line(gaps, np.where(results[name] > ROUNDING, results[name], 0), label, markers=True)
    plot.reference(gaps, results["plane_bound"], "bound on the plane", dash="dotted")
