"""How far the fillings of the same holes differ between ranks, between starts and between penalties.

A gap is the mean absolute difference between two fillings, over the held-out cells.

Results:
known_rmse: for each `rank_r`, the starts' mean RMSE on the cells fitted, at each penalty
held_out_rmse: the same on the held-out cells
rank_gap: at each penalty, the gap between the first and the last rank, start for start
start_gap: at each penalty, the gap between two starts of the last rank; mean over pairs
penalty_gap: at each penalty, the gap from the last rank's filling under the next penalty; null at the last
bias_rmse: the held-out error of the mean plus an offset for each user and item
fillings: for each `rank_r` and each penalty, what each start puts in one hole, that of median disagreement
"""

from itertools import combinations
from typing import Annotated, Any, Literal

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import completion, cp
from figwright.numerics.streams import stream
from figwright.targets.lists import Distinct
from figwright.targets.ratings import HeldOut

TITLE = "How far two fillings of the same holes differ"
CAPTION = """{% set light = at(penalties=settings.penalties | min) %}
{% set heavy = at(penalties=settings.penalties | max) %}
On {% if not (settings.dataset or settings.path) %}simulated {% endif %}held-out cells, under a penalty of
{{ settings.penalties | min }}, ranks {{ settings.ranks[0] }} and {{ settings.ranks[-1] }} differ by
{{ light.rank_gap }} on average, and two starts by {{ light.start_gap }}. Under {{ settings.penalties | max }}
they differ by {{ heavy.rank_gap }} and {{ heavy.start_gap }}."""


class Settings(HeldOut):
    penalties: Annotated[list[Annotated[float, Field(gt=0, le=1e6)]], Distinct] = Field(
        default=[0.1, 0.3, 1, 3, 10, 30], min_length=1, max_length=20
    )
    """The weights on the factors' squared norms."""
    starts: int = Field(default=4, ge=2, le=50)
    """The number of random starts for each rank and penalty."""
    show: Literal["gaps", "errors", "hole"] = "gaps"
    """Draw the gaps, the errors on fitted and held-out cells, or the fillings of one hole."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    cells = settings.cells(stream(rng, "ratings"))
    known, held = settings.split(cells, rng)
    fitted, filled = {}, {}
    for rank in settings.ranks:
        starts = cp.random_starts(stream(rng, "starts", rank), cells.shape, rank, settings.starts)
        both = [
            completion.by_cp(known, known + held, starts, shrinkage=penalty, sweeps=settings.sweeps)
            for penalty in settings.penalties
        ]
        # Penalty, start, cell.
        fitted[f"rank_{rank}"], filled[f"rank_{rank}"] = np.split(np.array(both), [len(known)], axis=2)
    first, last = (filled[f"rank_{settings.ranks[place]}"] for place in (0, -1))
    pairs = [np.abs(last[:, one] - last[:, other]) for one, other in combinations(range(settings.starts), 2)]
    spread = np.concatenate([*filled.values()]).std(axis=(0, 1))
    hole = np.argsort(spread, kind="stable")[len(held) // 2]
    results = {
        "known_rmse": {name: _mean_rmse(values, known.values) for name, values in fitted.items()},
        "held_out_rmse": {name: _mean_rmse(values, held.values) for name, values in filled.items()},
        "rank_gap": np.abs(first - last).mean(axis=(1, 2)),
        "start_gap": np.mean(pairs, axis=(0, 2)),
        "penalty_gap": [*np.abs(np.diff(last, axis=0)).mean(axis=(1, 2)), None],
        "bias_rmse": completion.rmse(completion.by_biases(known, held), held),
        "fillings": {name: values[:, :, hole] for name, values in filled.items()},
    }
    return {name: figwright.within(value, abs=1e-8) for name, value in results.items()}


def _mean_rmse(predictions: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.sqrt(np.mean((predictions - values) ** 2, axis=2)).mean(axis=1)


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    penalties, along = settings.penalties, charts.log("penalty", ticks=settings.penalties)
    ranks = {f"rank {rank}": f"rank_{rank}" for rank in settings.ranks}
    if settings.show == "hole":
        fillings = {label: list(results["fillings"][name]) for label, name in ranks.items()}
        charts.strips(
            figure,
            [f"penalty {p:g}" for p in penalties],
            fillings,
            x="rating filled in, a dot for each start",
        )
    elif settings.show == "gaps":
        gaps = {
            "two ranks": "rank_gap",
            "two starts": "start_gap",
            "this penalty and the next": "penalty_gap",
        }
        series = {label: results[name] for label, name in gaps.items()}
        charts.lines(
            figure, penalties, series, x=along, y="mean difference between fillings", markers=True, sort=True
        )
    else:
        plot = charts.plot(figure, x=along, y="root mean square error", sort=True)
        for colour, (label, name) in enumerate(ranks.items()):
            plot.line(
                penalties, results["held_out_rmse"][name], f"{label}, held out", colour=colour, markers=True
            )
            plot.line(
                penalties, results["known_rmse"][name], f"{label}, fitted", colour=colour, dash="dashed"
            )
        plot.rule(y=results["bias_rmse"], label="offsets, held out")
