"""How well CP on the observed cells predicts held-out ratings, beside simpler methods.

The methods are `mean`, `bias` (the mean plus an offset for each user and item), `svd` (of the tensor
flattened to users × items, at the first of `ranks`), and for each rank r `refill_r` (fill the holes, fit,
repeat) and `cp_r` (observed cells only, with a penalty chosen on a fifth of the training cells).

Results:
shape: users, items and bins of time
cells: how many are observed
held_out: how many of those each split holds out
rmse: for each method, the root mean square error on the held-out cells of the first split
by_split: the same on every split
mean_rmse: the mean over splits
split_sd: the standard deviation over splits of the bias model's error; null with one split
penalty: for each `cp_r`, the penalty chosen in each split
"""

from typing import Annotated, Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import completion, cp
from figwright.numerics.observed import Cells
from figwright.numerics.streams import stream
from figwright.targets.ratings import HeldOut

TITLE = "Error on held-out ratings, by method"
CAPTION = """Each split holds out {{ held_out }} of {{ cells }}
{% if not (settings.dataset or settings.path) %}simulated {% endif %} ratings. On the first split the error is
{{ rmse.mean }} for the mean, {{ rmse.bias }} with offsets for user and item, {{ rmse.svd }} for the flattened
SVD and {{ rmse["cp_" ~ settings.ranks[0]] }} for penalised CP of rank {{ settings.ranks[0] }}."""

REFILLS = 12


class Settings(HeldOut):
    penalties: list[Annotated[float, Field(gt=0, le=1e6)]] = Field(
        default=[1, 3, 10, 30], min_length=1, max_length=20
    )
    """The weights on the factors' squared norms to choose among."""
    splits: int = Field(default=5, ge=1, le=50)
    """How many times to hold out a fresh random share."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    cells = settings.cells(stream(rng, "ratings"))
    errors, chosen = [], []
    for split in range(settings.splits):
        own = stream(rng, "split", split) if split else rng
        known, held = settings.split(cells, own)
        predictions, penalties = _predict(settings, known, held, own)
        errors.append({name: completion.rmse(values, held) for name, values in predictions.items()})
        chosen.append(penalties)
    by_split = {name: [error[name] for error in errors] for name in errors[0]}
    return {
        "shape": cells.shape,
        "cells": len(cells),
        "held_out": len(held),
        "rmse": figwright.within(errors[0], rel=1e-6),
        "by_split": figwright.within(by_split, rel=1e-6),
        "mean_rmse": figwright.within({name: np.mean(values) for name, values in by_split.items()}, rel=1e-6),
        "split_sd": np.std(by_split["bias"], ddof=1) if settings.splits > 1 else None,
        "penalty": {name: [penalties[name] for penalties in chosen] for name in chosen[0]},
    }


def _predict(
    settings: Settings, known: Cells, held: Cells, rng: np.random.Generator
) -> tuple[dict[str, cp.Array], dict[str, float]]:
    predictions = {
        "mean": completion.by_mean(known, held),
        "bias": completion.by_biases(known, held),
        "svd": completion.by_flattened_svd(known, held, rank=settings.ranks[0]),
    }
    inner, penalties = completion.hold_out(known, 0.2, stream(rng, "inner")), {}
    for rank in settings.ranks:
        starts = cp.random_starts(stream(rng, "starts", rank), known.shape, rank, REFILLS)
        name, sweeps = f"cp_{rank}", settings.sweeps
        penalties[name] = completion.best_shrinkage(*inner, starts[0], settings.penalties, sweeps=sweeps)
        predictions[f"refill_{rank}"] = completion.by_refilling(known, held, starts)
        predictions[name] = completion.by_cp(
            known, held, starts[:1], shrinkage=penalties[name], sweeps=sweeps
        )[0]
    return predictions, penalties


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    labels = {
        "mean": "the mean",
        "bias": "user and item offsets",
        "svd": f"flattened SVD, rank {settings.ranks[0]}",
    }
    labels |= {f"refill_{rank}": f"fill and refit, rank {rank}" for rank in settings.ranks}
    labels |= {f"cp_{rank}": f"penalised CP, rank {rank}" for rank in settings.ranks}
    samples = [results["by_split"][name] for name in labels]
    notes = [f"{results['mean_rmse'][name]:.3f}" for name in labels]
    colours = ["muted", "orange", "muted"] + ["green"] * len(settings.ranks) + ["blue"] * len(settings.ranks)
    charts.strips(
        figure,
        labels.values(),
        samples,
        x="held-out error, a dot for each split",
        notes=notes,
        colours=colours,
    )
