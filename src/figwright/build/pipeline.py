"""The whole job: plan, check, measure, draw, publish."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from figwright.build.plan import Work
from figwright.build.pruning import prune, restore
from figwright.build.workspace import Outcome, Workspace
from figwright.pages.proofreading import proofread
from figwright.pages.site.assembly import Site
from figwright.pages.site.publishing import publish
from figwright.pages.site.search import SEARCH
from figwright.project.experiments import Experiment
from figwright.project.problems import Problems

if TYPE_CHECKING:
    from figwright.build.executor import Executor

SITE = "site"


def build(
    workspace: Workspace,
    *,
    force: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    executor: "Executor | None" = None,
    into: Path | None = None,
) -> Outcome:
    """Bring every run and page up to date. If anything fails, the site stays as it was."""
    outcome, site = compose(workspace, force=force, jobs=jobs, scheduler=scheduler, executor=executor)
    index = {f"{SEARCH}/{name}": file for name, file in site.search_index().items()}
    outcome.pages_written = publish(into or workspace.root / SITE, site.files | index)
    declared = _run_names(list(workspace.project.experiments.values()))
    for run in prune(workspace.root, workspace.lock, declared):
        workspace.progress.note(f"pruned {run}: no longer declared")
    return outcome


def compose(
    workspace: Workspace,
    *,
    force: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    executor: "Executor | None" = None,
    findings: Problems | None = None,
) -> tuple[Outcome, Site]:
    """All of a build but publishing and pruning. Given `findings`, false claims only go there."""
    project, progress = workspace.project, workspace.progress
    experiments = list(project.experiments.values())
    for warning in proofread(project, experiments, list(project.essays.values()), workspace.problems):
        progress.note(f"{warning.place}: warning: {warning.message}")
    outcome = update(workspace, experiments, force=force, jobs=jobs, scheduler=scheduler, executor=executor)
    return outcome, Site(workspace.root, project, workspace.lock.outputs(), outcome.unmeasured, findings)


def update(
    workspace: Workspace,
    experiments: list[Experiment],
    *,
    force: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    executor: "Executor | None" = None,
) -> Outcome:
    """Measure and draw what is out of date among these experiments, unless the project has problems."""
    restore(workspace.root, workspace.lock, _run_names(experiments))
    plan = workspace.planner.plan(experiments, workspace.problems)
    for work in plan:
        if force:
            work.why_measure, work.why_draw = work.why_measure or "forced", "forced"
        if work.entry:
            workspace.lock.choose(work.entry)
    if not (stale := [work for work in plan if work.why]):
        workspace.problems.stop_if_any()
        return Outcome()
    return _perform(workspace, stale, jobs, scheduler, executor)


def _perform(
    workspace: Workspace,
    stale: list[Work],
    jobs: int | None,
    scheduler: str | None,
    executor: "Executor | None",
) -> Outcome:
    # Imported here, since a build with nothing to do has no use for them.
    from figwright.build.executor import Executor
    from figwright.build.preflight import check_settings
    from figwright.build.runner import Runner

    with ExitStack() as cleanup:
        executor = executor or cleanup.enter_context(Executor(jobs, scheduler))
        check_settings(
            [work for work in stale if work.why_measure], workspace.planner, executor, workspace.problems
        )
        workspace.problems.stop_if_any()
        return Runner(workspace, executor).run(stale)


def out_of_date(workspace: Workspace) -> list[Work]:
    plan = workspace.planner.plan(list(workspace.project.experiments.values()), workspace.problems)
    workspace.problems.stop_if_any()
    return [work for work in plan if work.why]


def _run_names(experiments: list[Experiment]) -> set[str]:
    return {run.name for experiment in experiments for run in experiment.runs}
