"""What an author waits for, in units of Y, on a small project and on figwright's own site."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from statistics import median

from benchmarks.commands import REPOSITORY, append, cheap_project, cost, figwright, forget, write, yardstick
from benchmarks.timing import figure, print_table
from figwright.build.workspace import Workspace

HEADINGS = ("Build", "Wall, s", "CPU, s", "Wall, Y", "CPU, Y", "Target")
Row = tuple[object, ...]


def row(
    what: str, root: Path, target: str, before: Callable[[], object] = lambda: None, rounds: int = 9
) -> Row:
    """Medians, with Y taken beside each round, since a shared machine's speed drifts."""
    samples = []
    for _ in range(rounds):
        spent, unit = cost(figwright(root, "build"), before, rounds=1), yardstick(rounds=1)
        samples.append((*spent, spent.wall / unit.wall, spent.cpu / unit.cpu))
    return what, *(figure(median(column)) for column in zip(*samples, strict=True)), target


def small_project(root: Path) -> Iterator[Row]:
    cheap_project(root, essays=3, figures=8)
    essay, declarations = root / "templates/essays/essay0.md", root / "experiments/topic0.yaml"
    yield row(
        "24 figures, from nothing",
        root,
        "5.5 Y wall",
        lambda: forget(root / "figures", root / "site", root / ".figwright"),
        5,
    )
    yield row("24 figures, nothing changed", root, "0.35 Y")
    yield row("24 figures, prose edited", root, "0.8 Y", lambda: append(essay, "More. "))
    yield row("24 figures, a setting edited", root, "2 Y", lambda: append(declarations, "1"))
    write(fit := root / "experiments/fit.yaml", "fit:\n  kind: ridge_price_list\n  seed: 1")
    yield row("24 figures, a seed edited that loads numba", root, "3 Y", lambda: append(fit, "1"))


def own_site(root: Path) -> Iterator[Row]:
    for folder in ("experiments", "templates", "figures", "data"):
        shutil.copytree(REPOSITORY / folder, root / folder)
    shutil.copy(REPOSITORY / "config.yaml", root)
    longest = max(root.glob("templates/essays/*.md"), key=lambda path: path.stat().st_size)
    yield row("Our site, nothing changed", root, "0.35 Y")
    yield row("Our site, prose edited", root, "0.8 Y", lambda: append(longest, "\nMore.\n"))
    if os.environ.get("FIGWRIGHT_DATA"):
        quick = [each for each in Workspace(root).project.experiments.values() if not each.slow]
        forget(root / "site", root / ".figwright", *(root / "figures" / each.id for each in quick))
        yield row("Our site, from nothing but its slow runs", root, "90 s wall", rounds=1)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(HEADINGS, chain(small_project(Path(folder, "small")), own_site(Path(folder, "ours"))))
