"""The singular values of each unfolding of a tensor, and the numerical ranks that they give.

Results:
shape: the length of each mode
norm: the Frobenius norm of the tensor
spectrum_norms: for each mode, the root of the sum of its squared singular values, which must equal `norm`
leading: for each mode, the largest singular value
ranks: for each mode, how many singular values exceed `tolerance` times the largest
spectra: for each mode, the first `shown` singular values over the largest
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics.streams import stream
from figwright.numerics.subspaces import numerical_rank
from figwright.numerics.tucker import mode_spectra
from figwright.targets import Hilbert, Target

TITLE = "The singular values of each unfolding of a tensor"
CAPTION = """The singular values of each unfolding of a {{ shape | join("×") }} tensor, over the largest.
Counting those above {{ settings.tolerance }}, the ranks are {{ ranks }}.
The tensor’s norm is {{ norm }}, and the largest singular values are {{ leading | sig(5) }}."""


class Settings(figwright.Settings):
    target: Target = Hilbert(shape=(10, 11, 12))
    """The tensor."""
    tolerance: float = Field(default=1e-8, ge=1e-14, lt=1)
    """A singular value counts towards the rank if it exceeds this share of the largest."""
    shown: int = Field(default=40, ge=1, le=500)
    """How many singular values of each mode to keep and draw."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    tensor = settings.target.make(stream(rng, "target")).tensor
    spectra = mode_spectra(tensor)
    return {
        "shape": tensor.shape,
        "norm": np.linalg.norm(tensor),
        "spectrum_norms": [np.linalg.norm(values) for values in spectra],
        "leading": [values[0] for values in spectra],
        "ranks": [numerical_rank(values, settings.tolerance) for values in spectra],
        "spectra": figwright.within(
            [values[: settings.shown] / (values[0] or 1.0) for values in spectra], abs=1e-14
        ),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    plot = charts.plot(figure, x="index", y=charts.log("singular value over the largest", floor=1e-16))
    for mode, values in enumerate(results["spectra"]):
        plot.line(np.arange(len(values)) + 1, values, f"mode {mode + 1}", markers=len(values) <= 20)
    plot.rule(y=settings.tolerance, label="tolerance")
