"""Time to an answer: `cp.gauss_newton` beside tensorly's ALS with line search, from the same start."""

from typing import NamedTuple

import numpy as np
from tensorly.decomposition import parafac

from benchmarks.timing import figure, near, print_table, race
from figwright.numerics import cp
from figwright.numerics.constructions import planted_factors, with_noise


class Row(NamedTuple):
    shape: tuple[int, ...]
    rank: int
    collinearity: float
    noise: float = 0.0
    target: float | None = None


def rows(rng: np.random.Generator) -> list[Row]:
    return [
        Row((100, 100, 100), 5, 0.9, target=80),
        Row(near((100, 100, 100), rng), 5, 0.9),
        Row(near((60, 60, 60), rng), 5, 0.9, noise=0.05),
        Row(near((60, 60, 60), rng), 5, 0.0, noise=0.05),
        Row(near((25, 20, 15), rng), 10, 0.8, noise=0.2),
        Row(near((400, 60, 8), rng), 4, 0.9, noise=0.01),
        Row(near((20, 20, 20, 20), rng), 4, 0.9, noise=0.01),
    ]


def measured(row: Row, rng: np.random.Generator) -> list[str]:
    truth = planted_factors(row.shape, row.rank, rng, collinearity=row.collinearity)
    tensor = with_noise(cp.reconstruct(truth), row.noise, rng)
    starts = cp.random_starts(rng, row.shape, row.rank, 1)
    models = {}

    def theirs() -> None:
        first = np.ones(row.rank), starts[0]
        weights, factors = parafac(tensor, row.rank, 2000, init=first, tol=1e-10, linesearch=True)
        models["tensorly"] = factors, weights

    def ours() -> None:
        (fit,) = cp.gauss_newton(tensor, starts)
        models["figwright"] = fit.factors, fit.weights

    seconds = race({"tensorly": theirs}, rounds=1) | race({"figwright": ours})
    errors = {name: cp.relative_error(tensor, *model) for name, model in models.items()}
    ratio = seconds["tensorly"] / seconds["figwright"]
    met = row.target and ratio >= row.target and errors["figwright"] <= errors["tensorly"]
    return [
        f"{'×'.join(map(str, row.shape))}, {row.rank}, {row.collinearity:g}, {row.noise:g}",
        *(
            f"{figure(1e3 * seconds[name])} ms to {errors[name]:.{7 if row.noise else 2}g}"
            for name in seconds
        ),
        f"**{figure(ratio)}×**",
        f"{row.target}×{'' if met else ', missed'}" if row.target else "drawn at random",
    ]


def run() -> None:
    rng = np.random.default_rng()
    print("CPU time to an answer. tensorly stops at a change of 1e-10, and figwright at 1e-12.")
    print_table(
        ["Shape, rank, collinearity, noise", "tensorly with line search", "figwright", "Ratio", "Target"],
        (measured(row, rng.spawn(1)[0]) for row in rows(rng)),
    )
