"""Timing whole commands on projects made for the purpose."""

import os
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

REPOSITORY = Path(__file__).parent.parent
KIND = (REPOSITORY / "tests/decay_kind.py").read_text()
PARAGRAPH = (
    "Each step multiplies what is left by the same factor, so $v_k = r^k$ and the curve is straight. " * 7
    + "Here {{ ID.final }} is left, {{ claim('less than at first', ID.final < 1) }}.\n\n{{ figure(ID) }}\n\n"
)


class Cost(NamedTuple):
    """In seconds. The CPU time includes the workers'."""

    wall: float
    cpu: float


def cost(command: list[str], before: Callable[[], object] = lambda: None, rounds: int = 5) -> Cost:
    """The least of some rounds, with bytecode cached as it is for a user."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    costs = []
    for _ in range(rounds):
        before()
        wall, cpu = time.perf_counter(), _cpu_of_children()
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        costs.append(Cost(time.perf_counter() - wall, _cpu_of_children() - cpu))
        if done.returncode:
            sys.exit(done.stderr)
    return Cost(min(each.wall for each in costs), min(each.cpu for each in costs))


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def yardstick(rounds: int = 5) -> Cost:
    """Y: the least that any tool must pay to make a figure with numpy and matplotlib."""
    one_thread = "import os; os.environ['OPENBLAS_NUM_THREADS'] = '1'"
    return cost([sys.executable, "-c", f"{one_thread}; import numpy, matplotlib.pyplot"], rounds=rounds)


def figwright(root: Path, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "figwright", "-C", str(root), *arguments]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def forget(*folders: Path) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


def append(path: Path, text: str) -> None:
    write(path, path.read_text() + text)


def cheap_project(root: Path, essays: int, figures: int) -> Path:
    """Essays with this many cheap figures each. A digit appended to topic0.yaml edits one setting."""
    write(root / "config.yaml", "title: A benchmark\n")
    write(root / "experiments/kinds/decay.py", KIND)
    for essay in range(essays):
        ids = [f"decay_{essay}_{figure}" for figure in range(figures)]
        declared = (
            f"{id}:\n  kind: decay\n  settings:\n    steps: {10 + n}\n    rate: 0.{essay + 1}"
            for n, id in enumerate(ids)
        )
        write(root / f"experiments/topic{essay}.yaml", "\n".join(declared))
        text = "".join(PARAGRAPH.replace("ID", id) for id in ids)
        write(
            root / f"templates/essays/essay{essay}.md",
            f"---\ntitle: Essay {essay}\nseries: Part {essay // 10}\n---\n{text}",
        )
    return root


def build_and_commit(root: Path) -> None:
    cost(figwright(root, "build"), rounds=1)
    git(root, "add", "--all")
    git(root, "commit", "--no-gpg-sign", "--no-verify", "--message", "A change")


def git(root: Path, *arguments: str) -> str:
    author = ["-c", "user.name=A benchmark", "-c", "user.email=benchmark@example.org"]
    done = subprocess.run(["git", *author, *arguments], cwd=root, check=True, capture_output=True, text=True)
    return done.stdout
