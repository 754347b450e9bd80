"""The terms of the best CP fit, mode by mode, under the labels of the file that the tensor came from.

Terms come largest first, or in the order of the columns of `known`. Each column has norm 1.

Results:
fit: the percentage of the sum of squares of the observed cells that is explained
converged: how many starts converge on this fit
names: a name for each term
weights: the size of each term
modes: for each mode, its `name`, and the `labels` and `loadings` (a list for each term) of at most 250 levels
peaks: for each mode, the label at which each term is largest in size
correlation: with `known`, each term's correlation in the first mode with the known column matched to it
known_share: with `known`, those columns as shares of their largest entries, to two decimals
fitted_share: with `known`, the terms' loadings in the first mode, likewise
download: every factor in full, as CSV
"""

from typing import Any, Literal, Self

import numpy as np
from matplotlib.figure import Figure
from pydantic import model_validator

import figwright
from figwright import charts
from figwright.numerics import cp
from figwright.numerics.cp.matching import bottleneck_assignment
from figwright.numerics.norms import observed_norm
from figwright.targets.examined import Examined, FittedRank
from figwright.targets.loadings import Mode, as_csv, labelled
from figwright.targets.stored import Stored

TITLE = "The terms of the best fit, mode by mode"
CAPTION = """The best of {{ settings.starts | counted("fit") }} of rank {{ settings.rank }} explains
{{ fit | fixed(2) }}% of the sum of squares. Each column has norm 1, and the terms have sizes
{{ weights }}."""

MOST_LEVELS, MOST_NAMED_LEVELS = 250, 30


class Settings(Examined):
    rank: FittedRank = 3
    """The number of terms."""
    known: str | None = None
    """A matrix in the target's file to compare with: a row for each sample, a column for each term."""
    names: list[str] | None = None
    """A name for each term, or for each column of `known`."""
    show: Literal["modes", "known"] = "modes"
    """Draw every mode, or the first mode against `known`."""

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if self.names is not None and not len(set(self.names)) == len(self.names) == self.rank:
            raise ValueError(f"rank {self.rank} needs {self.rank} different `names`")
        if (self.known or self.show == "known") and not (self.known and isinstance(self.target, Stored)):
            raise ValueError("`known` must name a matrix in the file of a `file` or `dataset` target")
        return self


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    specimen = settings.specimen(rng)
    found = settings.examine(specimen.tensor, settings.rank, rng)
    best = found.best
    weights, factors = cp.canonical(best.factors, best.weights * observed_norm(specimen.tensor))
    order, comparison = _compare(settings, factors[0], rng) if settings.known else (slice(None), {})
    weights, factors = weights[order], [factor[:, order] for factor in factors]
    names = settings.names or [f"term {number}" for number in range(1, settings.rank + 1)]
    modes = labelled(specimen, factors)
    return comparison | {
        "fit": figwright.within(100 * (1 - best.error**2), rel=1e-7),
        "converged": found.converged,
        "names": names,
        "weights": figwright.within(weights, rel=1e-5),
        "modes": [_thinned(mode) for mode in modes],
        "peaks": [mode.peaks() for mode in modes],
        "download": figwright.attachment("factors.csv", as_csv(names, weights, modes)),
    }


def _compare(settings: Settings, scores: cp.Array, rng: np.random.Generator) -> tuple[Any, dict[str, Any]]:
    """The order of the terms that best matches the columns of `known`, and the results of comparing them."""
    plain = {"variable": settings.known, "modes": None, "centre": (), "scale": ()}
    known = settings.target.model_copy(update=plain).make(rng).tensor
    if known.shape != scores.shape or not np.ptp(known, axis=0).all():
        raise figwright.BadInput(f"`known` must be {len(scores)}×{settings.rank}, with no constant column")
    standard = [cp.unit_columns(columns - columns.mean(axis=0)) for columns in (known, scores)]
    correlations = standard[0].T @ standard[1]
    order = bottleneck_assignment(np.abs(correlations))
    shares = [(m / (np.abs(m).max(axis=0) + 1e-300)).round(2).T for m in (known, scores[:, order])]
    return order, {
        "correlation": figwright.within(correlations[:, order].diagonal(), abs=1e-6),
        "known_share": shares[0][:, :MOST_LEVELS],
        "fitted_share": figwright.within(shares[1][:, :MOST_LEVELS], abs=0.011),
    }


def _thinned(mode: Mode) -> dict[str, Any]:
    """Every few levels of a numbered mode, or the named levels with the largest loadings."""
    name, labels, factor = mode
    if isinstance(labels[0], str):
        kept = np.sort(np.argsort(-np.abs(factor).max(axis=1).round(4), kind="stable")[:MOST_NAMED_LEVELS])
    else:
        kept = np.arange(0, len(labels), -(-len(labels) // MOST_LEVELS))
    return {
        "name": name if len(kept) == len(labels) else f"{name} ({len(kept)} of {len(labels)})",
        "labels": [labels[level] for level in kept],
        "loadings": figwright.within(factor[kept].T.round(4), abs=2e-4),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    names = list(results["names"])
    if settings.show == "known":
        shares = zip(names, results["known_share"], results["fitted_share"], strict=True)
        clouds = {name: (known, fitted) for name, known, fitted in shares}
        plot = charts.scatter(
            figure, clouds, x="known amount, over its largest", y="fitted amount, over its largest"
        )
        plot.reference([0, 1], [0, 1])
        return
    for mode in results["modes"]:
        labels, loadings = list(mode["labels"]), np.array(mode["loadings"])
        if isinstance(labels[0], str) or len(labels) < 8:
            rows = [label if len(label) <= 50 else f"{label[:49]}…" for label in map(str, labels)]
            cells = loadings.T.round(2)
            text = [[f"{cell:z.2f}".replace("-", "−") for cell in row] for row in cells]
            charts.heat(figure, cells, rows=rows, columns=names, y=mode["name"], shade="loading", text=text)
        else:
            plot = charts.plot(figure, x=mode["name"], y="loading", height=170)
            for name, loading in zip(names, loadings, strict=True):
                plot.line(labels, loading, name)
