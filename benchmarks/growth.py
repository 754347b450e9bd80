"""The edit loop on a project of 1,000 experiments and 200 essays."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import append, cheap_project
from benchmarks.edit_loop import HEADINGS, Row, row
from benchmarks.timing import print_table


def rows(root: Path) -> Iterator[Row]:
    cheap_project(root, essays=200, figures=5)
    essay, declarations = root / "templates/essays/essay0.md", root / "experiments/topic0.yaml"
    yield row("1,000 figures, from nothing", root, "", rounds=1)
    yield row("1,000 figures, nothing changed", root, "3 Y", rounds=5)
    yield row("1,000 figures, prose edited", root, "5 Y", lambda: append(essay, "Many more words. " * 70), 5)
    yield row("1,000 figures, a setting edited", root, "5 Y", lambda: append(declarations, "1"), 5)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(HEADINGS, rows(Path(folder)))
