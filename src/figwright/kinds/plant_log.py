"""A plant's logged inputs and outputs, in coarse summary.

Results:
samples: the number of rows in the log
time: the middle of each of at most 48 stretches of rows
mean: for each signal, its mean in each stretch, in standard deviations
spread: for each signal, its standard deviation within each stretch, likewise
sd: each signal's standard deviation over the whole log, in its own units
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import figwright
from figwright import charts
from figwright.numerics.streams import stream
from figwright.targets.plants import PlantLog

TITLE = "The logged inputs and outputs of a plant"
CAPTION = """All {{ samples }} {% if not (settings.dataset or settings.path) %}simulated {% endif %}samples of
the {{ colour("inputs", 0) }} and {{ colour("outputs", 1) }}, in standard deviations. Lines are the means of
{{ time | length | counted("stretch", "stretches") }}, and bands one standard deviation within a stretch."""


class Settings(PlantLog):
    pass


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    signals, names = np.hstack(settings.signals(stream(rng, "log"))), [*settings.inputs, *settings.outputs]
    stretches = np.array_split(np.arange(len(signals)), np.clip(len(signals) // 10, 1, 48))
    scaled = dict(zip(names, (signals / signals.std(axis=0)).T, strict=True))

    def summary(statistic: Any) -> object:
        values = {name: np.round([statistic(s[rows]) for rows in stretches], 2) for name, s in scaled.items()}
        return figwright.within(values, abs=0.011)

    return {
        "samples": len(signals),
        "time": [rows.mean() for rows in stretches],
        "mean": summary(np.mean),
        "spread": summary(np.std),
        "sd": dict(zip(names, signals.std(axis=0), strict=True)),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    names = [*settings.inputs, *settings.outputs]
    for name, panel in zip(names, charts.panels(figure, names, columns=3), strict=True):
        mean, spread, colour = results["mean"][name], results["spread"][name], int(name in settings.outputs)
        plot = charts.plot(panel, x="sample", height=90)
        plot.band(results["time"], mean - spread, mean + spread, colour=colour)
        plot.line(results["time"], mean, colour=colour)
