"""Checking the settings of every run that is about to be measured, before any of them is."""

from itertools import groupby

from figwright.build.executor import Executor
from figwright.build.jobs import JobFailure
from figwright.build.plan import Work
from figwright.build.workspace import Workspace
from figwright.project.problems import Status


def check_settings(workspace: Workspace, executor: Executor, plan: list[Work]) -> None:
    """A kind that crashes as it loads is left to fail when it is measured, so that the others still run."""
    planner, problems = workspace.planner, workspace.problems
    by_kind = [list(group) for _, group in groupby(sorted(plan, key=_kind), _kind)]
    answers = [
        executor.submit("validate", planner.job(group[0]), [work.run.settings for work in group])
        for group in by_kind
    ]
    for group, answer in zip(by_kind, answers, strict=True):
        try:
            for work, found in zip(group, answer.result(), strict=True):
                for bad in found:
                    problems.add(work.experiment.place_of_setting(work.run, bad.path), bad.message)
        except JobFailure as failure:
            if failure.status == Status.BAD_INPUT:
                problems.append(failure.problem(group[0].experiment.place, group[0].run.name))


def _kind(work: Work) -> str:
    return work.experiment.kind.name
