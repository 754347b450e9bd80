"""FastICA beside scikit-learn's, and CP on observed cells beside tensorly's masked CP."""

import warnings
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.decomposition import FastICA
from tensorly.cp_tensor import CPTensor
from tensorly.decomposition import parafac

from benchmarks.timing import figure, print_table, race
from figwright.numerics import cp, unmixing
from figwright.numerics.decompose import decompose
from figwright.numerics.norms import relative_distance
from figwright.targets.voices import Voices

VOICES = sorted(map(str, (Path(__file__).parents[1] / "data" / "voices").glob("*.wav")))
# Shape, share observed, rank. The first is the size of the ratings, and the second of the fluorescence.
HOLED = [((80, 80, 8), 0.07, 3), ((5, 201, 61), 0.8, 3), ((80, 80, 8), 0.3, 8), ((100, 100, 100), 0.02, 5)]
SWEEPS = 60
# Whether one start finds the answer is luck, so it is counted over this many tensors.
DRAWS = 20


def run() -> None:
    print_table(
        ["FastICA", "scikit-learn, ms", "figwright, ms", "Ratio", "Their SIR", "Our SIR"], _unmixing_rows()
    )
    headings = ["tensorly, ms", "figwright, ms", "Ratio", "Their least error in the holes", "Ours"]
    print_table([f"Completion in {SWEEPS} sweeps: tensor, rank, starts", *headings], _completion_rows())
    headings = ["Theirs under 0.01", "Ours", "Theirs over 1.5", "Ours"]
    print_table([f"Error in the holes from one start, of {DRAWS} tensors", *headings], _recovery_rows())


def _unmixing_rows() -> Iterator[list[str]]:
    rng = np.random.default_rng(0)
    cases = {"three voices": Voices(sources=VOICES).mixture(rng).sources}
    cases["8 × 200,000"] = unmixing.standardised(rng.laplace(size=(8, 200_000)))
    for name, sources in cases.items():
        for contrast in ("cubic", "logcosh"):
            yield [f"{name}, {contrast}", *_race_unmixing(sources, contrast, rng)]


def _race_unmixing(sources: np.ndarray, contrast: str, rng: np.random.Generator) -> list[str]:
    """Both centre, whiten and iterate to one tolerance, from one start."""
    mixing, start = rng.standard_normal((2, len(sources), len(sources)))
    mixes = mixing @ sources

    def theirs() -> np.ndarray:
        fun = "cube" if contrast == "cubic" else contrast
        return FastICA(fun=fun, w_init=start, tol=1e-10, whiten_solver="eigh").fit(mixes.T).components_

    def ours() -> np.ndarray:
        centred = mixes - mixes.mean(axis=1, keepdims=True)
        whitening = unmixing.pca(centred)
        return unmixing.fastica(whitening @ centred, start, contrast=contrast, tolerance=1e-10) @ whitening

    ratios = [
        unmixing.sir(unmixing.matched(way(), mixes, sources) @ mixes, sources) for way in (theirs, ours)
    ]
    return [*_times(race({"theirs": theirs, "ours": ours}, rounds=5)), *(f"{r.mean():.2f}" for r in ratios)]


def _completion_rows() -> Iterator[list[str]]:
    for (shape, share, rank), count in product(HOLED, (1, 5)):
        task = Completion(shape, share, rank, count)
        times = _times(race({"theirs": task.theirs, "ours": task.ours}))
        yield [f"{_name(shape, share, rank)}, {count}", *times, *(f"{error:.1e}" for error in task.errors())]


def _recovery_rows() -> Iterator[list[object]]:
    for shape, share, rank in HOLED[:3]:
        errors = np.array([Completion(shape, share, rank, 1, seed).errors() for seed in range(DRAWS)])
        yield [_name(shape, share, rank), *np.sum(errors < 0.01, axis=0), *np.sum(errors > 1.5, axis=0)]


class Completion:
    """A planted tensor with holes, and the starts from which both libraries fit it."""

    def __init__(self, shape: tuple[int, ...], share: float, rank: int, count: int, seed: int = 0) -> None:
        rng = np.random.default_rng(seed)
        planted, *self.starts = cp.random_starts(rng, shape, rank, 1 + count)
        self.rank, self.whole, self.seen = rank, cp.reconstruct(planted), rng.random(shape) < share
        self.holed = np.where(self.seen, self.whole, np.nan)
        self.zeroed, self.mask = self.whole * self.seen, self.seen.astype(float)

    def theirs(self) -> list[CPTensor]:
        begun = [CPTensor((None, [factor.copy() for factor in start])) for start in self.starts]
        with warnings.catch_warnings(action="ignore"):
            return [parafac(self.zeroed, self.rank, SWEEPS, init=at, mask=self.mask, tol=0) for at in begun]

    def ours(self) -> list[cp.Fit]:
        return decompose(self.holed, self.starts, sweeps=SWEEPS, tolerance=0)

    def errors(self) -> list[float]:
        """The least relative error in the holes: theirs, and ours."""
        return [
            min(relative_distance(self.whole[~self.seen], fit.to_tensor()[~self.seen]) for fit in fits)
            for fits in (self.theirs(), self.ours())
        ]


def _name(shape: tuple[int, ...], share: float, rank: int) -> str:
    return f"{'×'.join(map(str, shape))}, {share:.0%} seen, rank {rank}"


def _times(seconds: dict[str, float]) -> list[str]:
    theirs, ours = seconds["theirs"], seconds["ours"]
    return [figure(1000 * theirs), figure(1000 * ours), f"{figure(theirs / ours)}×"]
