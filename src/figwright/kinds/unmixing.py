"""How well PCA, whitening, FastICA and JADE recover independent sounds from their mixes alone.

The signal-to-interference ratio (SIR) is −10 log₁₀(1 − corr²) between a source and the output matched to it.
The methods are `none`, `pca`, `whitening`, `fastica_cubic`, `fastica_logcosh` and `jade`.

Results:
names: the sources
sir: for each method, the SIR of each source in dB
mean_sir: for each method, their mean
condition: the condition number of the mixing matrix
gains: how much of each source (columns) reaches each output (rows) of `inverse`, `swapped` and `jade`
remix_error: the relative error with which the outputs of `inverse` and `swapped` give back the mixes
speakers: for those two, the source on each output
clips: with `play`, the opening seconds of JADE's outputs, in the order of the sources
"""

from typing import Any, Literal

import numpy as np
from matplotlib.figure import Figure

import figwright
from figwright import charts
from figwright.numerics import unmixing
from figwright.numerics.norms import relative_distance
from figwright.numerics.streams import stream
from figwright.targets.voices import Mixture, Voices

TITLE = "How well each method separates mixed sounds"
CAPTION = """A mix of {{ names | length }} {% if settings.sources is string %}simulated {% endif %}sources, by
a matrix of condition number {{ condition }}. The mean signal-to-interference ratio is
{{ mean_sir.none | fixed(2) }} dB in the mixes, {{ mean_sir.pca | fixed(2) }} dB after PCA,
{{ mean_sir.fastica_cubic | fixed(2) }} dB after cubic FastICA and {{ mean_sir.jade | fixed(2) }} dB after
JADE."""

METHODS = {
    "none": "no unmixing",
    "pca": "PCA",
    "whitening": "whitening",
    "fastica_cubic": "FastICA, cubic",
    "fastica_logcosh": "FastICA, log cosh",
    "jade": "JADE",
}
# An exact recovery is infinitely good, and what is measured in its place is rounding.
BEST_SIR = 150


class Settings(Voices):
    show: Literal["sir", "gains"] = "sir"
    """Draw each method's SIR, or which source reaches which output."""
    play: bool = False
    """Whether to keep clips of what JADE recovers."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    mixture = settings.mixture(rng)
    mixes, sources = mixture.mixes, mixture.sources
    found = {name: unmixing.matched(matrix, mixes, sources) for name, matrix in _unmixers(mixes, rng).items()}
    ratios = {
        name: unmixing.sir(matrix @ mixes, sources).clip(max=BEST_SIR) for name, matrix in found.items()
    }
    exact = _exact_inverses(mixture)
    gains = {name: matrix @ mixture.matrix for name, matrix in (exact | {"jade": found["jade"]}).items()}
    return {
        "names": mixture.names,
        # FastICA stops within about 1e-7 of its resting point, and another CPU may take one step more.
        "sir": figwright.within(ratios, abs=1e-3),
        "mean_sir": figwright.within({name: ratio.mean() for name, ratio in ratios.items()}, abs=1e-3),
        "condition": np.linalg.cond(mixture.matrix),
        "gains": figwright.within({name: gain.round(9) for name, gain in gains.items()}, abs=1e-8),
        "remix_error": figwright.noise({name: _remix_error(matrix, mixes) for name, matrix in exact.items()}),
        "speakers": {name: [mixture.names[i] for i in np.abs(gains[name]).argmax(axis=1)] for name in exact},
        "clips": mixture.clips("unmixed", found["jade"] @ mixes) if settings.play else [],
    }


def _unmixers(mixes: np.ndarray, rng: np.random.Generator) -> dict[str, np.ndarray]:
    whitening = unmixing.whitening(mixes)
    white, start = whitening @ mixes, stream(rng, "start").standard_normal(whitening.shape)
    return {
        "none": np.eye(len(mixes)),
        "pca": unmixing.pca(mixes),
        "whitening": whitening,
        "fastica_cubic": unmixing.fastica(white, start, contrast="cubic") @ whitening,
        "fastica_logcosh": unmixing.fastica(white, start, contrast="logcosh") @ whitening,
        "jade": unmixing.jade(white) @ whitening,
    }


def _exact_inverses(mixture: Mixture) -> dict[str, np.ndarray]:
    """The inverse of the mixing matrix, and that with its first two rows exchanged and one negated."""
    inverse = np.linalg.inv(mixture.matrix)
    return {"inverse": inverse, "swapped": np.vstack([inverse[1], -inverse[0], inverse[2:]])}


def _remix_error(matrix: np.ndarray, mixes: np.ndarray) -> float:
    return relative_distance(mixes, np.linalg.inv(matrix) @ (matrix @ mixes))


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    if settings.show == "sir":
        notes = [f"mean {results['mean_sir'][name]:.1f}" for name in METHODS]
        ratio = charts.Axis("signal to interference in dB, a dot for each source", limits=(0, None))
        charts.strips(
            figure, METHODS.values(), [results["sir"][name] for name in METHODS], x=ratio, notes=notes
        )
        return
    titles = {"inverse": "The inverse", "swapped": "Another exact inverse", "jade": "JADE"}
    for panel, name in zip(charts.panels(figure, titles.values(), columns=3), titles, strict=True):
        gains = np.round(results["gains"][name], 2)
        charts.heat(panel, gains, columns=results["names"], y="output", shade="gain", text=True)
