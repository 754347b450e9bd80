"""The ranks that TT-SVD finds at each cut of a tensor, and the storage and error of the train.

Cut k parts the first k indices from the rest.

Results:
ranks: for each case, as are all of these; the train's rank at each cut
matrix_ranks: the numerical rank of the whole tensor reshaped at each cut, by a separate SVD
full_ranks: the largest rank that each cut can have
storage: how many numbers the train holds
entries: how many the tensor holds
error: the relative error of the train, by subtraction
discarded: the same, from the singular values that were dropped
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics.norms import relative_distance
from figwright.numerics.streams import stream
from figwright.numerics.subspaces import numerical_rank
from figwright.numerics.train import cut_spectra, full_ranks, train_storage, tt_svd
from figwright.targets import CaseName, Hilbert, Noise, Product, SineSum, Target

TITLE = "The ranks of a tensor train, cut by cut"
CAPTION = """Ranks at a tolerance of {{ settings.tolerance }}; rings mark those of the reshaped tensor.
Numbers in each train: {% for name in settings.cases %}{{ colour(name, loop.index0) }}
{{ results[name].storage }}, for
{{ results[name].entries | counted("entry", "entries") }}{{ "." if loop.last else ";" }} {% endfor %}"""

SHAPE = (6,) * 5


class Subject(figwright.Settings):
    """A tensor to split."""

    target: Target = Hilbert(shape=SHAPE)
    """The tensor."""


class Settings(figwright.Settings):
    cases: dict[CaseName, Subject] = Field(
        default={
            "product": Subject(target=Product(shape=SHAPE)),
            "sine": Subject(target=SineSum(shape=SHAPE)),
            "hilbert": Subject(),
            "noise": Subject(target=Noise(shape=SHAPE)),
        },
        min_length=1,
        max_length=6,
    )
    """The tensors, by name, each with its `target`."""
    tolerance: float = Field(default=1e-10, ge=1e-14, lt=1)
    """A singular value is kept if it exceeds this share of the largest at its cut."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    return {
        name: _split(case.target.make_nonzero(stream(rng, "target", name)).tensor, settings.tolerance)
        for name, case in settings.cases.items()
    }


def _split(tensor: np.ndarray, tolerance: float) -> dict[str, Any]:
    train = tt_svd(tensor, tolerance=tolerance)
    return {
        "ranks": train.ranks,
        "matrix_ranks": [numerical_rank(values, tolerance) for values in cut_spectra(tensor)],
        "full_ranks": full_ranks(tensor.shape),
        "storage": train_storage(tensor.shape, train.ranks),
        "entries": tensor.size,
        "error": figwright.within(relative_distance(tensor, train.full()), abs=1e-13),
        "discarded": figwright.within(train.discarded / np.linalg.norm(tensor), abs=1e-13),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    plot = charts.plot(figure, x="indices before the cut", y=charts.log("rank"))
    for colour, name in enumerate(settings.cases):
        cuts = np.arange(len(results[name]["ranks"])) + 1
        plot.line(cuts, results[name]["ranks"], name, markers=True)
        plot.points(cuts, results[name]["matrix_ranks"], colour=colour, hollow=True)
