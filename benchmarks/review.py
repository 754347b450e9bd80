"""A diff over 1,000 runs, in units of Y."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.commands import (
    KIND,
    PARAGRAPH,
    append,
    build_and_commit,
    cheap_project,
    cost,
    figwright,
    git,
    write,
    yardstick,
)
from benchmarks.timing import figure, print_table

TARGET = 3
# Drawing would take minutes to set up, and a diff in the terminal shows no figure.
UNDRAWN = KIND.partition("\n\ndef draw")[0]
KIND_FILE = "experiments/kinds/decay.py"


def run() -> None:
    print(f"Y is {figure(yardstick().cpu)} s of CPU time. Git's own time is included.")
    layouts = {"50 experiments of 20 runs": _varied, "1,000 experiments, each in an essay": _separate}
    print_table(
        ("Project", "Runs changed", "Against the working tree", "Between two commits", "Target"),
        ((name, *row) for name, layout in layouts.items() for row in _rows(layout)),
    )


def _varied(root: Path) -> None:
    write(root / "config.yaml", "title: A benchmark\n")
    for topic in range(5):
        ids = [f"decay_{topic}_{number}" for number in range(10)]
        declared = [
            f"{id}:\n  kind: decay\n  vary: {{steps: {list(range(10, 30))}}}\n  settings:\n    rate: 0.5"
            for id in ids
        ]
        write(root / f"experiments/topic{topic}.yaml", "\n".join(declared))
        text = "".join(PARAGRAPH.replace("ID", id) for id in ids)
        write(root / f"templates/essays/essay{topic}.md", f"---\ntitle: Essay {topic}\n---\n{text}")


def _separate(root: Path) -> None:
    cheap_project(root, essays=50, figures=20)


def _rows(layout: Callable[[Path], None]) -> Iterator[tuple[str, ...]]:
    with tempfile.TemporaryDirectory() as folder:
        layout(root := Path(folder))
        write(root / KIND_FILE, UNDRAWN)
        write(root / ".gitignore", ".figwright/\nsite/\n")
        git(root, "init")
        build_and_commit(root)
        append(root / "experiments/topic0.yaml", "1")
        yield _row(root)
        write(root / KIND_FILE, UNDRAWN.replace("values = ", "values = 0.9 * "))
        yield _row(root)


def _row(root: Path) -> tuple[str, ...]:
    build_and_commit(root)
    changed = git(root, "diff", "--name-only", "HEAD~", "HEAD").count("results.json")
    costs = [cost(figwright(root, "diff", *revisions)) for revisions in (["HEAD~"], ["HEAD~", "HEAD"])]
    return f"{changed:,}", *(f"{each.cpu / yardstick().cpu:.1f} Y" for each in costs), f"{TARGET} Y"
