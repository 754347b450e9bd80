"""Path tracking and the census, against the plain way to write each with numpy, LAPACK and FLINT."""

import sys
from collections.abc import Iterator
from functools import partial

import numpy as np
from flint import nmod_mat
from scipy.linalg import lu_factor, lu_solve

from benchmarks.timing import figure, print_table, race
from figwright.numerics.counting.count import count_decompositions, perfect_rank
from figwright.numerics.counting.decompositions import Found, Space, complex_normal
from figwright.numerics.counting.monodromy import CONTRACTIONS
from figwright.numerics.homotopy.tracker import track
from figwright.numerics.norms import unit_columns
from figwright.numerics.secants.census import highest_candidate, proved_rank, tensor_formats
from figwright.numerics.secants.fields import MODULAR, PRIME
from figwright.numerics.secants.formats import Format
from figwright.numerics.secants.tangents import stacked_hessians, term, terracini_matrix

# Each with its published count, and the seconds in which all of them should be found.
COUNTS = [(Format.of_tensors(4, 4, 6), 62, 5), (Format.of_forms(3, 11), 2016, 150)]
PATHS = 8


def run(quick: bool = False) -> None:
    """`quick` leaves out the 2,016 decompositions, which take two minutes."""
    print_table(["Task", "Plain, s", "figwright, s", "Ratio", "Target"], [*_path_rows(), _census_row()])
    print_table(
        ["Format", "Paths", "Found", "Seconds", "Target"], map(_count_row, COUNTS[: 1 if quick else 2])
    )


def _path_rows() -> Iterator[list[str]]:
    for format, _, _ in COUNTS:
        space, rng = Space(format, perfect_rank(format)), np.random.default_rng(0)
        paths = [_typical_path(space, rng) for _ in range(PATHS)]
        ends = [Found(space, end, rng) for _, _, end in paths]
        rivals = {"plain": PlainTracker(space).track, "ours": partial(_compiled_track, space)}
        seconds = race(
            {name: partial(_track_all, call, paths, ends) for name, call in rivals.items()}, rounds=2
        )
        if any(len(end.points) != 1 for end in ends):
            raise RuntimeError(f"the two trackers disagree on {format}")
        yield _ratio_row(f"{PATHS} paths, {format}", seconds, "5×")


def _census_row() -> list[str]:
    formats, rng = tensor_formats(3, 1000), np.random.default_rng(0)
    rivals = {"plain": _plain_contact, "ours": proved_rank}
    calls = {
        name: lambda test=test: [test(format, rng) for format in formats] for name, test in rivals.items()
    }
    return _ratio_row(f"Census of {len(formats)} formats, to 1,000 entries", race(calls, rounds=1), "3×")


def _count_row(case: tuple[Format, int, int]) -> list[str]:
    format, count, target = case
    found, rng = [], np.random.default_rng(0)
    search = partial(count_decompositions, format, perfect_rank(format), rng, paths=3 * count)
    seconds = race({"ours": lambda: found.append(search().count)}, rounds=1)["ours"]
    return [str(format), f"{3 * count:,}", f"{found[0]:,} of {count:,}", figure(seconds), str(target)]


def _ratio_row(task: str, seconds: dict[str, float], target: str) -> list[str]:
    plain, ours = seconds["plain"], seconds["ours"]
    return [task, figure(plain), figure(ours), f"{figure(plain / ours)}×", target]


def _typical_path(space: Space, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    start, end = (unit_columns(complex_normal(rng, space.format.entries)) for _ in range(2))
    point = space.random_point(rng)
    return _compiled_track(space, point, space.tensor(point), start), start, end


def _compiled_track(space: Space, point: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    track(space.system, point, start, end, CONTRACTIONS[0])
    return point


def _track_all(tracker, paths: list[tuple[np.ndarray, ...]], ends: list[Found]) -> None:
    for (point, start, end), found in zip(paths, ends, strict=True):
        found.add(tracker(point.copy(), start, end))


def _plain_contact(format: Format, rng: np.random.Generator) -> int:
    """The whole of Terracini's matrix, once, with no second draw after a failure."""
    factors = [MODULAR.random(rng, length, highest_candidate(format)) for length in format.lengths]
    basis, nullity = nmod_mat(terracini_matrix(factors, MODULAR).tolist(), PRIME).nullspace()
    kept = range(min(nullity, format.term_parameters))
    normals = np.array([[int(basis[row, column]) for column in kept] for row in range(format.entries)])
    return MODULAR.rank(stacked_hessians(normals, term(factors, 0), MODULAR)).value


class PlainTracker:
    """Runge–Kutta prediction and up to three Newton steps, each with its own LAPACK factorisation."""

    TOLERANCE = 1e-2

    def __init__(self, space: Space) -> None:
        self.space = space
        edges = space.system.edges
        modes = np.searchsorted(edges, np.arange(edges[-1]), side="right") - 1
        held = modes == np.arange(len(edges) - 2)[:, None]
        self.gauge = np.kron(held, np.eye(space.rank))

    def solve(self, point: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Extra rows keep each change orthogonal to all of a term's vectors but the last."""
        system, live = self.space.system, point[:, : self.space.rank]
        jacobian = (
            (system.slopes / system.weights[:, None])[:, :, None]
            * self.space.terms(point)[:, None]
            * (1 / live)
        )
        matrix = np.vstack([jacobian.reshape(len(right), -1), self.gauge * live.ravel().conj()])
        padded = np.concatenate([right, np.zeros(len(self.gauge))])
        change = np.zeros_like(point)
        factors = lu_factor(matrix, check_finite=False)
        change[:, : self.space.rank] = lu_solve(factors, padded, check_finite=False).reshape(live.shape)
        return change

    def predict(self, point: np.ndarray, velocity: np.ndarray, step: float) -> np.ndarray:
        slopes = [self.solve(point, velocity)]
        for part in (0.5, 0.5, 1):
            slopes.append(self.solve(point + part * step * slopes[-1], velocity))
        return point + step / 6 * (slopes[0] + 2 * slopes[1] + 2 * slopes[2] + slopes[3])

    def correct(self, point: np.ndarray, tensor: np.ndarray) -> float:
        """In place. The first correction's relative size, or infinity on failure."""
        sizes, live = [], slice(self.space.rank)
        for _ in range(3):
            change = self.solve(point, tensor - self.space.tensor(point))
            point += change
            sizes.append(
                (np.linalg.norm(change[:, live], axis=0) / np.linalg.norm(point[:, live], axis=0)).max()
            )
            if sizes[0] > 10 * self.TOLERANCE:
                break
            if sizes[-1] < 1e-6:
                return sizes[0]
        return np.inf

    def track(self, point: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        time, step = 0.0, 0.01
        while time < 1 and step > 1e-13:
            reached = min(time + step, 1)
            trial = self.predict(point, end - start, reached - time)
            error = self.correct(trial, start + reached * (end - start))
            if error < np.inf:
                point, time = trial, reached
            step *= np.clip(0.9 * (self.TOLERANCE / error) ** 0.2, 0.5, 2)
        return point


if __name__ == "__main__":
    run(quick="--quick" in sys.argv)
