"""The edit loop on a project of 1,000 experiments and 200 essays.."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import append, cheap_project, cost, figwright
from benchmarks.edit_loop import HEADINGS, row
from benchmarks.timing import print_table


def rows(root: Path) -> Iterator[tuple[object, ...]]:
    name, build = "200 essays, 1,000 figures", figwright(cheap_project(root, essays=200, figures=5), "build")
    essay, declarations = root / "templates/essays/essay0.md", root / "experiments/topic0.yaml"
    yield row(name, "from nothing", cost(build, rounds=1))
    yield row(name, "nothing changed", cost(build), 3)
    yield row(name, "prose edited", cost(build, lambda: append(essay, "Many more words. " * 70)), 5)
    yield row(name, "a setting edited", cost(build, lambda: append(declarations, "1")), 5)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(HEADINGS, rows(Path(folder)))
