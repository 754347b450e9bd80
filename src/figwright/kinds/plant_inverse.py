"""Which inputs would give a plant's wanted outputs, by three inverses of its impulse-response tensor.

The wanted outputs are what the model with the first of `lags` predicts at `time`. Every list runs along
`lags`, and a demand has a value for each input, in that input's own units and from its mean.

Results:
wanted: the outputs asked for
input_sd: the standard deviation of each input
rmse: the model's error on the rows that it was fitted to, pooled over outputs
held_out_rmse: its error on the rows from `train` on, when fitted to those before
baseline_rmse: the held-out error of the training rows' mean, a single number
condition: the condition number of the slice at lag 0
standardised_condition: the same with inputs and outputs in standard deviations
lag_zero: the demand that gives the outputs at once, from rest
stacked: the present part of the smallest history of inputs that gives them
stacked_alone: the outputs that this present part gives without its past
stacked_standardised: as `stacked`, with inputs measured in standard deviations
steady: the demand that gives the outputs when it is held
halves: for each of those four, the demands of models fitted to the first and to the second half of the log
"""

from typing import Annotated, Any, Literal

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import plant
from figwright.numerics.streams import stream
from figwright.targets.lists import Distinct
from figwright.targets.plants import PlantLog, determined

TITLE = "The inputs that three inverses of one plant ask for"
CAPTION = """With {{ settings.lags[0] | counted("lag") }} the
{% if not (settings.dataset or settings.path) %}simulated {% endif %}plant is fitted to an error of
{{ rmse[0] }}, and {{ held_out_rmse[0] }} on held-out rows. For the same outputs, the lag-0 inverse asks for
{{ lag_zero[0] }}, the stacked one for {{ stacked[0] }}, and the steady one for {{ steady[0] }}."""

INVERSES = {
    "lag_zero": "lag 0",
    "stacked": "stacked",
    "stacked_standardised": "stacked, rescaled",
    "steady": "steady state",
}


class Settings(PlantLog):
    lags: Annotated[list[Annotated[int, Field(ge=1, le=200)]], Distinct] = Field(
        default=[5, 15], min_length=1, max_length=30
    )
    """The lengths of response to fit, counting lag 0."""
    time: int = Field(default=200, ge=0)
    """The row, from 0, whose predicted outputs are wanted."""
    train: int = Field(default=600, ge=1)
    """How many rows to fit before testing on the rest."""
    show: Literal["demands", "halves", "errors"] = "demands"
    """Draw the demands of the first of `lags`, their change between the log's halves, or the errors."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    inputs, outputs = settings.signals(stream(rng, "log"))
    first = settings.lags[0]
    if not (first - 1 <= settings.time < len(inputs) and settings.train < len(inputs)):
        raise figwright.BadInput(
            f"the log has {len(inputs)} rows: `time` and `train` must be less, `time` at least {first - 1}"
        )
    wanted = plant.predicted(determined(inputs, outputs, first), inputs)[settings.time - first + 1]
    models = [_model(inputs, outputs, lags, wanted, settings.train) for lags in settings.lags]
    results = {name: [model[name] for model in models] for name in models[0]}
    return results | {
        "halves": {name: [halves[name] for halves in results["halves"]] for name in INVERSES},
        "wanted": wanted,
        "input_sd": inputs.std(axis=0),
        "baseline_rmse": _rms(outputs[settings.train :] - outputs[: settings.train].mean(axis=0)),
    }


def _model(
    inputs: np.ndarray, outputs: np.ndarray, lags: int, wanted: np.ndarray, train: int
) -> dict[str, Any]:
    def about_mean(rows: slice) -> tuple[np.ndarray, np.ndarray]:
        # A model of part of the log may know only that part's means.
        return inputs - inputs[rows].mean(axis=0), outputs - outputs[rows].mean(axis=0)

    def fitted(rows: slice) -> np.ndarray:
        centred_inputs, centred_outputs = about_mean(rows)
        return determined(centred_inputs[rows], centred_outputs[rows], lags)

    response, early = determined(inputs, outputs, lags), slice(train)
    units, middle = inputs.std(axis=0), len(inputs) // 2
    halves = [_demands(fitted(rows), wanted, units) for rows in (slice(middle), slice(middle, None))]
    demands, at_once = _demands(response, wanted, units), response[:, :, 0]
    return demands | {
        "rmse": _rms(plant.residuals(response, inputs, outputs)),
        "held_out_rmse": _rms(plant.residuals(fitted(early), *about_mean(early))[train - lags + 1 :]),
        "condition": np.linalg.cond(at_once),
        "standardised_condition": np.linalg.cond(at_once * units / outputs.std(axis=0)[:, None]),
        "stacked_alone": at_once @ demands["stacked"],
        "halves": {name: [half[name] for half in halves] for name in INVERSES},
    }


def _demands(response: np.ndarray, wanted: np.ndarray, units: np.ndarray) -> dict[str, Any]:
    return {
        "lag_zero": plant.lag_zero_inverse(response, wanted),
        "stacked": plant.stacked_inverse(response, wanted)[:, 0],
        "stacked_standardised": plant.stacked_inverse(response, wanted, units)[:, 0],
        "steady": plant.steady_inverse(response, wanted),
    }


def _rms(values: np.ndarray) -> float:
    return float(np.sqrt(np.mean(values**2)))


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    if settings.show == "errors":
        errors = {"held out": results["held_out_rmse"], "fitted": results["rmse"]}
        error = charts.Axis("root mean square error", limits=(0, None))
        plot = charts.lines(figure, settings.lags, errors, x="lags", y=error, markers=True, sort=True)
        plot.rule(y=results["baseline_rmse"], label="the mean, held out")
        return
    if settings.show == "demands":
        values = np.array([results[name][0] for name in INVERSES])
        axis = charts.Axis("demand, in standard deviations")
    else:
        values = np.abs([np.subtract(*results["halves"][name][0]) for name in INVERSES])
        axis = charts.log("difference between the halves' demands, in standard deviations")
    series = dict(zip(settings.inputs, (values / results["input_sd"]).T, strict=True))
    charts.bars(figure, INVERSES.values(), series, x=axis)
