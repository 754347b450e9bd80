"""What an author waits for, in units of Y, on a small project and on figwright's own site."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import REPOSITORY, Cost, append, cheap_project, cost, figwright, write, yardstick
from benchmarks.timing import figure, print_table
from figwright.build.workspace import Workspace

HEADINGS = ("Project", "Build", "Wall, s", "CPU, s", "Wall, Y", "CPU, Y", "Target")


def row(project: str, what: str, spent: Cost, target: float | str = "") -> tuple[object, ...]:
    # Taken beside each row, since a shared machine's speed drifts.
    unit = yardstick()
    return project, what, *map(figure, (*spent, spent.wall / unit.wall, spent.cpu / unit.cpu)), target


def forget(root: Path, *folders: str) -> None:
    for folder in folders:
        shutil.rmtree(root / folder, ignore_errors=True)


def small_project(root: Path) -> Iterator[tuple[object, ...]]:
    name, build = "3 essays, 24 figures", figwright(cheap_project(root, essays=3, figures=8), "build")
    yield row(
        name, "from nothing", cost(build, lambda: forget(root, "figures", "site", ".figwright"), 3), 5.5
    )
    yield row(name, "nothing changed", cost(build), 0.35)
    yield row(
        name, "prose edited", cost(build, lambda: append(root / "templates/essays/essay0.md", "More. ")), 0.8
    )
    yield row(name, "a setting edited", cost(build, lambda: append(root / "experiments/topic0.yaml", "1")), 2)
    fit = root / "experiments/fit.yaml"
    write(fit, "fit:\n  kind: ridge_price_list\n  seed: 1")
    yield row(name, "a seed edited, with numba", cost(build, lambda: append(fit, "1")), 3)


def own_site(root: Path) -> Iterator[tuple[object, ...]]:
    for folder in ("experiments", "templates", "figures", "data"):
        shutil.copytree(REPOSITORY / folder, root / folder)
    shutil.copy(REPOSITORY / "config.yaml", root)
    name, build = "figwright's site", figwright(root, "build")
    longest = max(root.glob("templates/essays/*.md"), key=lambda path: path.stat().st_size)
    yield row(name, "nothing changed", cost(build), 0.35)
    yield row(name, "prose edited", cost(build, lambda: append(longest, "\nMore.\n")), 0.8)

    def lose_records() -> None:
        quick = [each for each in Workspace(root).project.experiments.values() if not each.slow]
        forget(root, "site", ".figwright", *(f"figures/{each.id}" for each in quick))

    if os.environ.get("FIGWRIGHT_DATA"):
        yield row(name, "from nothing, slow runs aside", cost(build, lose_records, rounds=1), "90 s")


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            HEADINGS,
            (each for rows in (small_project, own_site) for each in rows(Path(folder, rows.__name__))),
        )
