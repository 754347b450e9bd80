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
from figwright.targets.voices import Voices

VOICES = sorted(map(str, (Path(__file__).parents[1] / "data" / "voices").glob("*.wav")))
# Shape, share observed, rank. The first is the size of the ratings, and the second of the fluorescence.
HOLED = [((80, 80, 8), 0.07, 3), ((5, 201, 61), 0.8, 3), ((80, 80, 8), 0.3, 8), ((100, 100, 100), 0.02, 5)]
SWEEPS = 60


def run() -> None:
    print_table(
        ["FastICA", "scikit-learn, ms", "figwright, ms", "Ratio", "Their SIR", "Our SIR"], _unmixing_rows()
    )
    headings = ["tensorly, ms", "figwright, ms", "Ratio", "Their least error in the holes", "Ours"]
    print_table([f"Completion in {SWEEPS} sweeps: tensor, rank, starts", *headings], _completion_rows())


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
        yield [
            f"{'×'.join(map(str, shape))}, {share:.0%} seen, rank {rank}, {count}",
            *_race_completion(shape, share, rank, count),
        ]


def _race_completion(shape: tuple[int, ...], share: float, rank: int, count: int) -> list[str]:
    rng = np.random.default_rng(0)
    planted, *starts = cp.random_starts(rng, shape, rank, 1 + count)
    whole, seen = cp.reconstruct(planted), rng.random(shape) < share
    holed, zeroed, mask = np.where(seen, whole, np.nan), whole * seen, seen.astype(float)
    found = {}

    def theirs() -> None:
        begun = [CPTensor((None, [factor.copy() for factor in start])) for start in starts]
        with warnings.catch_warnings(action="ignore"):
            found["theirs"] = [parafac(zeroed, rank, SWEEPS, init=init, mask=mask, tol=0) for init in begun]

    def ours() -> None:
        found["ours"] = decompose(holed, starts, sweeps=SWEEPS, tolerance=0)

    times = _times(race({"theirs": theirs, "ours": ours}))
    errors = [
        min(np.linalg.norm((fit.to_tensor() - whole)[~seen]) for fit in fits) / np.linalg.norm(whole[~seen])
        for fits in found.values()
    ]
    return [*times, *(f"{error:.1e}" for error in errors)]


def _times(seconds: dict[str, float]) -> list[str]:
    theirs, ours = seconds["theirs"], seconds["ours"]
    return [figure(1000 * theirs), figure(1000 * ours), f"{figure(theirs / ours)}×"]


if __name__ == "__main__":
    run()
