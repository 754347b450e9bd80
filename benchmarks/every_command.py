"""Each command on a small input and on a larger one, in units of Y. `serve` has a benchmark of its own."""

import os
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.commands import (
    Cost,
    append,
    build_and_commit,
    cheap_project,
    cost,
    figwright,
    forget,
    git,
    yardstick,
)
from benchmarks.timing import figure, print_table
from figwright.numerics import cp
from figwright.numerics.constructions import planted_factors, with_noise

ROUNDS = 2
AMINO_ACIDS_TARGET = 10

Timed = tuple[str, str, Cost]


def _without_a_project(root: Path) -> Iterator[Timed]:
    for command in ("--help", "kinds", "kinds swamp_run", "kinds --markdown", "schema"):
        yield command, "no project", cost(figwright(root, *command.split()), rounds=ROUNDS)
    fresh = root / "fresh"
    yield "new", "no project", cost(figwright(root, "new", str(fresh)), partial(forget, fresh), ROUNDS)


def _in_a_project(root: Path, essays: int, figures: int) -> Iterator[Timed]:
    size = f"{essays * figures} experiments"
    cheap_project(root, essays, figures)
    yield "build, from nothing", size, cost(figwright(root, "build"), rounds=1)
    git(root, "init")
    build_and_commit(root)
    edit = partial(append, root / "experiments/topic0.yaml", "1")
    yield "run, a setting edited", size, cost(figwright(root, "run", f"decay_0_{figures - 1}"), edit, ROUNDS)
    for command in ("build", "status", "diff", "diff --format html", "verify", "verify decay_0_0 --seeds 20"):
        yield command, size, cost(figwright(root, *command.split()), rounds=ROUNDS)


def _diagnosis(root: Path, file: Path) -> Cost:
    out = root / "diagnosis"
    return cost(figwright(root, "diagnose", str(file), "--out", str(out)), partial(forget, out), ROUNDS)


def _diagnoses(root: Path) -> Iterator[Timed]:
    for shape in ((12, 10, 8), (40, 30, 20)):
        rng = np.random.default_rng(0)
        np.save(
            file := root / "planted.npy",
            with_noise(cp.reconstruct(planted_factors(shape, 3, rng)), 0.05, rng),
        )
        yield "diagnose", f"{'×'.join(map(str, shape))}, rank 3", _diagnosis(root, file)
    if (folder := os.environ.get("FIGWRIGHT_DATA")) and (file := Path(folder, "claus.mat")).is_file():
        yield "diagnose", f"amino acids (target {AMINO_ACIDS_TARGET} Y)", _diagnosis(root, file.resolve())


def _timed(root: Path) -> Iterator[Timed]:
    yield from _without_a_project(root)
    yield from _in_a_project(root / "small", essays=1, figures=8)
    yield from _in_a_project(root / "larger", essays=10, figures=8)
    yield from _diagnoses(root)


def run() -> None:
    unit = yardstick()
    print(f"Y is {figure(unit.cpu)} s of CPU time. The amino acids are timed if FIGWRIGHT_DATA holds them.")
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            ("Command", "Input", "Wall, s", "CPU, s", "Wall, Y", "CPU, Y"),
            (
                (command, size, *map(figure, (*spent, spent.wall / unit.wall, spent.cpu / unit.cpu)))
                for command, size, spent in _timed(Path(folder))
            ),
        )
