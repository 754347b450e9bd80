"""The HOSVD and TT-SVD beside tensorly's, and the algebraic CP methods beside ALS."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import tensorly
from tensorly.decomposition import tensor_train, tucker

from benchmarks.timing import figure, print_table, race
from figwright.numerics import cp
from figwright.numerics.comparison import NAMES, Method, score, solve
from figwright.numerics.constructions import hilbert, planted_factors, with_noise
from figwright.numerics.norms import relative_distance
from figwright.numerics.train import tt_svd
from figwright.numerics.tucker import hosvd

GOAL = 2
# The Hilbert tensor at these ranks has errors that a shortcut through Gram matrices could not reach.
TUCKER_CASES = [((12, 12, 12), 9), ((25, 20, 15), 10), ((100, 100, 100), 18), ((30, 30, 30, 30), 14)]
TRAIN_CASES = [((6,) * 5, 8), ((4,) * 8, 8), ((30, 30, 30, 30), 14), ((10,) * 6, 11)]
METHODS: list[Method] = ["als", "de_lathauwer", "dtld", "two_slices"]


def run() -> None:
    print_table(
        ["Format", "Shape, rank", "tensorly, ms", "Ours, ms", "Ratio", "Goal", "Their error", "Our error"],
        _format_rows(),
    )
    print("One run on 25×20×15, rank 10, collinearity 0.8.")
    print_table(["Noise", "Method", "ms", "Score", "ms with ALS after it", "Score then"], _method_rows())


def _format_rows() -> Iterator[list[object]]:
    for shape, rank in TUCKER_CASES:
        theirs = partial(tucker, rank=[rank] * len(shape), n_iter_max=0)
        yield _row("HOSVD", shape, rank, partial(hosvd, ranks=rank), theirs, tensorly.tucker_to_tensor)
    for shape, rank in TRAIN_CASES:
        ours = partial(tt_svd, tolerance=0, max_rank=rank)
        yield _row("TT-SVD", shape, rank, ours, partial(tensor_train, rank=rank), tensorly.tt_to_tensor)


def _row(
    name: str, shape: tuple[int, ...], rank: int, ours: Callable, theirs: Callable, their_full: Callable
) -> list[object]:
    tensor = hilbert(shape)
    rounds = 3 if tensor.size > 100_000 else 200
    seconds = race({"theirs": lambda: theirs(tensor), "ours": lambda: ours(tensor)}, rounds=rounds)
    ratio = seconds["theirs"] / seconds["ours"]
    models = their_full(theirs(tensor)), ours(tensor).full()
    return [
        name,
        f"{'×'.join(map(str, shape))}, {rank}",
        *(figure(1e3 * each) for each in seconds.values()),
        f"{figure(ratio)}×",
        f"{GOAL}×, {'met' if ratio >= GOAL else 'missed'}",
        *(f"{relative_distance(tensor, model):.3e}" for model in models),
    ]


def _method_rows() -> Iterator[list[object]]:
    rng = np.random.default_rng(0)
    planted = planted_factors((25, 20, 15), 10, rng, collinearity=0.8)
    for noise in (0.0, 0.01, 0.2):
        tensor = with_noise(cp.reconstruct(planted), noise, rng)
        for method in METHODS:
            yield [f"{noise:.0%}", NAMES[method], *_time_method(method, tensor, planted)]


def _time_method(method: Method, tensor: cp.Array, planted: cp.Factors) -> list[str]:
    def alone() -> cp.Factors:
        return solve(method, tensor, 10, np.random.default_rng(0), runs=1, sweeps=3000)[0].factors

    def polished() -> cp.Factors:
        return cp.als(tensor, [alone()], sweeps=3000)[0].factors

    calls = {"alone": alone, "polished": polished}
    seconds = race(calls)
    return [
        cell
        for name, call in calls.items()
        for cell in (figure(1e3 * seconds[name]), f"{score(planted, call()):.3f}")
    ]
