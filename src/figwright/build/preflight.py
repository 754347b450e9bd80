"""Checking the settings of every run that is about to be measured, before any of them is."""

from itertools import groupby

from figwright.build.executor import Executor
from figwright.build.jobs import JobFailure
from figwright.build.plan import Planner, Work
from figwright.project.problems import Problems, Status


def check_settings(plan: list[Work], planner: Planner, executor: Executor, problems: Problems) -> None:
    """A kind that crashes as it loads is left to fail when it is measured, so that the others still run."""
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
