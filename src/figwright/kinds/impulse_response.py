"""A plant's impulse-response tensor, outputs × inputs × lags, by least squares.

Results:
lag: the lags, from 0
response: for each output and input, the effect at each lag, in standard deviations of both
standard_error: the textbook standard error of each, which assumes residuals uncorrelated in time
largest_t_at_zero: the largest ratio of an entry at lag 0 to its standard error, in size
autocorrelation: each output's residual's correlation with itself one step later
explained: the share of each output's variance that the model explains
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

from figwright import charts
from figwright.numerics import plant
from figwright.numerics.streams import stream
from figwright.targets.plants import PlantLog, determined

TITLE = "The response of each output to each input, by lag"
CAPTION = """The {% if not (settings.dataset or settings.path) %}simulated {% endif %}plant's response over
{{ settings.lags | counted("lag") }}, in standard deviations, with bands of two standard errors. The model
explains {{ explained | map("percent", 0) | list }} of the outputs' variances. At lag 0 no entry is more than
{{ largest_t_at_zero }} standard errors from zero."""


class Settings(PlantLog):
    lags: int = Field(default=15, ge=1, le=200)
    """The number of lags, counting lag 0."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    inputs, outputs = (signals / signals.std(axis=0) for signals in settings.signals(stream(rng, "log")))
    response = determined(inputs, outputs, settings.lags)
    errors = plant.standard_errors(response, inputs, outputs)
    residuals = plant.residuals(response, inputs, outputs)
    return {
        "lag": np.arange(settings.lags),
        "response": response,
        "standard_error": errors,
        "largest_t_at_zero": np.abs(response / errors)[:, :, 0].max(),
        "autocorrelation": plant.autocorrelation(residuals),
        "explained": 1 - residuals.var(axis=0) / outputs[settings.lags - 1 :].var(axis=0),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    for output, name in enumerate(settings.outputs):
        plot = charts.plot(figure, x="lag", y=f"effect on {name}", height=120).rule(y=0)
        for colour, label in enumerate(settings.inputs):
            effect, error = results["response"][output][colour], results["standard_error"][output][colour]
            plot.band(results["lag"], effect - 2 * error, effect + 2 * error, colour=colour)
            plot.line(results["lag"], effect, label, markers=settings.lags == 1)
