"""What the kinds say about themselves."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

from figwright.build.executor import Executor
from figwright.build.jobs import Job, JobFailure
from figwright.project.kinds import Kind
from figwright.project.problems import Failure, Place


def schemas(root: Path, kinds: list[Kind], executor: Executor | None = None) -> dict[str, dict[str, Any]]:
    """The JSON Schema of each kind's settings. Its description is the kind's docstring."""
    found = {}
    with nullcontext(executor) if executor else Executor(1) as workers:
        for kind in kinds:
            try:
                found[kind.name] = workers.submit(
                    "describe", Job(root.resolve(), kind.name, kind.built_in)
                ).result()
            except JobFailure as failure:
                raise Failure(failure.problem(Place(kind.file), kind.name)) from None
    return found
