"""ALS beside tensorly and pyttb: microseconds a sweep a start.

All three run the same sweeps and measure the error after each. Our time is that of the whole call. The
peers take one start at a time, so they are timed on the first alone.
"""

from math import prod
from typing import NamedTuple

import numpy as np
import pyttb
from tensorly.decomposition import parafac

from benchmarks.timing import blas_rate, figure, near, print_table, race
from figwright.numerics import cp
from figwright.numerics.constructions import planted_factors, with_noise


class Row(NamedTuple):
    shape: tuple[int, ...]
    rank: int
    starts: int
    sweeps: int
    target: float | None
    near_exact: bool = False


LISTED = [
    Row((2, 2, 2), 2, 1, 1000, 130),
    Row((6, 6, 6), 3, 32, 400, 450),
    Row((25, 20, 15), 10, 10, 200, 20),
    Row((5, 201, 61), 3, 10, 200, 20),
    Row((100, 100, 100), 10, 8, 50, 6.5),
    Row((12, 14, 11, 13), 5, 8, 200, 28),
]
LARGE = LISTED[4]
LOPSIDED = Row((1500, 40, 4), 6, 6, 50, None)


def rows(rng: np.random.Generator) -> list[Row]:
    return [
        *LISTED,
        *(row._replace(starts=1, target=2.5) for row in LISTED if row.starts > 1),
        *(row._replace(near_exact=True, target=2.5) for row in LISTED),
        LARGE._replace(starts=1, near_exact=True, target=2),
        *(row._replace(shape=near(row.shape, rng), target=None) for row in [*LISTED[1:], LOPSIDED]),
    ]


def problem(row: Row, rng: np.random.Generator) -> tuple[np.ndarray, list[list[np.ndarray]]]:
    """Noise of a tenth and random starts, or no noise and starts beside the answer."""
    truth = planted_factors(row.shape, row.rank, rng)
    starts = cp.random_starts(rng, row.shape, row.rank, row.starts)
    if not row.near_exact:
        return with_noise(cp.reconstruct(truth), 0.1, rng), starts
    beside = [[true + 1e-3 * off for true, off in zip(truth, start, strict=True)] for start in starts]
    return cp.reconstruct(truth), beside


def measured(row: Row, rate: float, rng: np.random.Generator) -> list[str]:
    tensor, starts = problem(row, rng)
    theirs, guess = pyttb.tensor(tensor), pyttb.ktensor(starts[0])
    first = np.ones(row.rank), starts[0]
    seconds = race(
        {
            "tensorly": lambda: parafac(tensor, row.rank, row.sweeps, init=first, tol=0, return_errors=True),
            "pyttb": lambda: pyttb.cp_als(theirs, row.rank, 0, row.sweeps, init=guess, printitn=0),
            "figwright": lambda: cp.als(tensor, starts, sweeps=row.sweeps, tolerance=0, trace=True),
        }
    )
    seconds["figwright"] /= row.starts
    ratio = min(seconds["tensorly"], seconds["pyttb"]) / seconds["figwright"]
    # One product with the tensor can serve every mode but one.
    floor = 2 * prod(row.shape) * row.rank * tensor.ndim / (tensor.ndim - 1) * row.sweeps / rate
    return [
        f"{'×'.join(map(str, row.shape))}, {row.rank}, {row.starts}{', near-exact' * row.near_exact}",
        *(figure(1e6 * each / row.sweeps) for each in seconds.values()),
        f"**{figure(ratio)}×**",
        f"{row.target}×{', missed' * (ratio < row.target)}" if row.target else "drawn at random",
        f"{floor / seconds['figwright']:.0%}",
    ]


def run() -> None:
    rng, rate = np.random.default_rng(), blas_rate()
    print(f"ALS, in microseconds a sweep a start. BLAS reaches {rate / 1e9:.0f} GFLOP/s.")
    print_table(
        [
            "Shape, rank, starts",
            "tensorly",
            "pyttb",
            "figwright",
            "Over the faster",
            "Target",
            "Of the BLAS floor",
        ],
        (measured(row, rate, rng.spawn(1)[0]) for row in rows(rng)),
    )
