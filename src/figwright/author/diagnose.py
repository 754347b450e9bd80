"""A user's tensor to a verdict, by way of an ordinary project that is written, built and read."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

import yaml

from figwright.author.scaffold import MANIFEST, housekeeping, rewrite_diagnosis, template
from figwright.build import pipeline
from figwright.build.executor import Executor
from figwright.build.jobs import Job
from figwright.build.progress import Progress
from figwright.build.workspace import writing
from figwright.project.problems import Failure, Status, bad_input
from figwright.project.records import Records

HIGHEST_RANK = 40
EXPERIMENTS, ESSAY = "experiments/diagnosis.yaml", "templates/essays/diagnosis.md"
PAGE = f"{pipeline.SITE}/diagnosis.html"

Results = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Request:
    file: Path
    out: Path
    rank: int | None
    reading: dict[str, Any]
    """The settings of the `file` target, other than its path."""
    fitting: dict[str, Any]
    """`nonnegative`, `starts` and `sweeps`."""

    @property
    def copy(self) -> str:
        return f"data/{self.file.name}"


def diagnose(request: Request, progress: Progress) -> dict[str, Any]:
    """Write and build the project, and return what it found."""
    out = request.out
    if out.exists() and not (out / MANIFEST).exists() and (not out.is_dir() or any(out.iterdir())):
        raise bad_input(
            None, f"{out} is already there, and is not a diagnosis. Name a new folder with --out."
        )
    is_new = not out.exists()
    try:
        # With no rank the steps wait for each other, and a second worker would only load numba again.
        with Executor(None if request.rank else 1) as executor:
            # The worker imports its libraries while the project is written and planned.
            executor.submit("describe", Job(Path.cwd(), "rank_scan", built_in=True))
            rank, results = _build(request, progress, executor)
    except Failure as failure:
        if failure.status != Status.BAD_INPUT:
            raise
        if is_new:
            shutil.rmtree(out)
        raise _in_the_users_terms(failure, request) from None
    return {
        "rank": rank,
        "suggested_rank": results["scan"]["suggested"],
        **{name: value for name, value in results["diagnosis"].items() if name != "traces"},
        "page": str(out / PAGE),
    }


def _build(request: Request, progress: Progress, executor: Executor) -> tuple[int, Results]:
    """Each step's results decide what the next declares, and nothing is measured twice."""
    rank, parts = request.rank, template("diagnosis")
    fixed = housekeeping() | {"config.yaml": parts["config.yaml"], request.copy: request.file.read_bytes()}
    around = rank and list(range(max(1, rank - 2), min(rank + 2, HIGHEST_RANK) + 1))
    target = {"family": "file", "path": request.copy, **request.reading}
    values = {
        name: _yaml(value) for name, value in {"target": target, "ranks": around, **request.fitting}.items()
    }

    def step(*topics: str, publish: bool = False) -> Results:
        declared = Template(b"".join(parts[f"{topic}.yaml"] for topic in topics).decode())
        essay = b"".join(parts.get(f"{topic}.md", b"") for topic in topics) if publish else None
        rewrite_diagnosis(
            request.out, fixed | {EXPERIMENTS: declared.substitute(values, rank=rank).encode(), ESSAY: essay}
        )
        with writing(request.out, progress) as workspace:
            experiments = workspace.project.experiments
            if publish:
                pipeline.build(workspace, executor)
            else:
                pipeline.update(workspace, executor, list(experiments.values()))
            records = Records(workspace.project.files)
            return {name: records[experiment.runs[0]].results for name, experiment in experiments.items()}

    rank = rank or step("scan")["scan"]["suggested"] or 1
    found = step("scan", "fit")["diagnosis"]
    ridge_helps = found["verdict"] == "diverging" or (found["verdict"] != "stable" and found["cancelling"])
    return rank, step("scan", "fit", *(["ridge"] if ridge_helps else []), publish=True)


def _yaml(value: Any) -> str:
    """On one line, with all text quoted, so that no name can become a number or more YAML."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_yaml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml, value))}]"
    if isinstance(value, str):
        return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=float("inf")).strip()
    return json.dumps(value)


def _in_the_users_terms(failure: Failure, request: Request) -> Failure:
    """The user gave a file and options, and has not seen the project that the problems point into."""

    def reworded(message: str) -> str:
        message = re.sub(r"^(scan|diagnosis|components|prices): ", "", message)
        message = re.sub("`(variable|modes|decimal|encoding)`", r"--\1", message)
        return message.replace(request.copy, str(request.file))

    return Failure(
        *(
            problem._replace(place=None, message=reworded(problem.message))
            if problem.place and problem.place.file == EXPERIMENTS
            else problem
            for problem in failure.problems
        )
    )
