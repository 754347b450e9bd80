"""Measuring afresh, and holding the records and the claims to what comes out. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from figwright.build.executor import Executor
from figwright.build.plan import Work
from figwright.build.preflight import check_settings
from figwright.build.workspace import Workspace
from figwright.pages.proofreading import proofread
from figwright.project.experiments import run_names
from figwright.project.problems import Problems
from figwright.project.project import Project
from figwright.project.records import Records
from figwright.project.runs import experiment_of
from figwright.records.record import RECORD
from figwright.review.claims import Stated, claims_by_subject
from figwright.review.measuring import Measured, measure_afresh
from figwright.review.report import Report
from figwright.review.rulings import objections
from figwright.review.seeds import Tally, tally_claims


@dataclass
class Verification:
    report: Report = field(default_factory=Report)
    """The stored records are its old side, and the fresh ones its new."""
    claims_held: int = 0
    tallies: list[Tally] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    problems: Problems = field(default_factory=Problems)


def verify(
    workspace: Workspace, executor: Executor, ids: Sequence[str] = (), *, slow: bool = False, seeds: int = 0
) -> Verification:
    """Of these experiments, or else of all. One that is named is measured even if it is slow."""
    project, found = workspace.project, Verification()
    proofread(project, list(project.experiments.values()), list(project.essays.values()), workspace.problems)
    workspace.problems.stop_if_any()
    asked = [experiment.id for experiment in project.select(ids)] or list(project.experiments)
    stated = [*each for each in claims_by_subject(project, workspace.problems).values()]
    claims = [claim for claim in stated if not ids or claim.rests_on.intersection(ids)]
    # A claim that compares two experiments needs both.
    wanted = dict.fromkeys(asked + [id for claim in claims for id in sorted(claim.rests_on)])
    waiting = [id for id in wanted if project.experiments[id].slow and not (slow or id in ids)]
    found.unchecked += [f"{id}: it is slow, and waits for --all" for id in waiting]

    plan = _checked_plan(workspace, executor, [id for id in wanted if id not in waiting])
    [measured] = measure_afresh(workspace, executor, plan)
    _compare(project, plan, measured, found)
    if not ids:
        found.report.removed = sorted(workspace.lock.entries.keys() - run_names(project.experiments.values()))

    lacking = {*waiting, *map(experiment_of, measured.failures)}
    claims = _checkable(claims, lacking, found)
    against = objections(project, claims, Records(project.files, measured.records))
    found.claims_held = len(claims) - len(against)
    found.problems += [problem for reasons in against.values() for problem in reasons]
    if seeds:
        found.tallies = tally_claims(
            workspace, executor, claims, plan, measured.records, seeds, found.problems
        )
        found.problems += [tally.finding() for tally in found.tallies if tally.is_lucky]
    return found


def _checked_plan(workspace: Workspace, executor: Executor, ids: list[str]) -> list[Work]:
    plan = workspace.planner.plan(workspace.project.select(ids), workspace.problems)
    check_settings(workspace, executor, plan)
    stored = Records(workspace.project.files)
    for work in plan:
        if _has_record(workspace.project, work):
            with workspace.problems.gathered():
                stored[work.run]
    workspace.problems.stop_if_any()
    return sorted(plan, key=lambda work: not work.experiment.slow)


def _has_record(project: Project, work: Work) -> bool:
    return project.files.read(work.run.file(RECORD)) is not None


def _compare(project: Project, plan: list[Work], measured: Measured, found: Verification) -> None:
    stored = Records(project.files)
    for work in sorted(plan, key=lambda work: work.run.name):
        name = work.run.name
        if (failure := measured.failures.get(name)) and failure.data_unavailable and work.same_declaration:
            found.unchecked.append(f"{name}: {failure.message}")
        elif failure:
            found.problems.append(failure.problem(work.experiment.place, name))
        elif _has_record(project, work):
            found.report.compare(name, stored[work.run], measured.records[name])
        else:
            found.report.added.append(name)


def _checkable(claims: list[Stated], lacking: set[str], found: Verification) -> list[Stated]:
    for claim in claims:
        if missing := sorted(claim.rests_on & lacking):
            found.unchecked.append(f'{claim.place}: the claim "{claim.says}" rests on {", ".join(missing)}')
    return [claim for claim in claims if not claim.rests_on & lacking]
