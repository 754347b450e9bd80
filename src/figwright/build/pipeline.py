"""The whole job: plan, check, measure, draw, publish."""

from figwright.build.executor import Executor
from figwright.build.plan import Work
from figwright.build.pruning import prune, restore
from figwright.build.workspace import Outcome, Workspace
from figwright.pages.proofreading import proofread
from figwright.pages.site.assembly import Site
from figwright.pages.site.publishing import publish
from figwright.pages.site.search import SEARCH
from figwright.project.experiments import Experiment, run_names
from figwright.project.problems import Problems
lazy from figwright.build.preflight import check_settings
lazy from figwright.build.runner import Runner

SITE = "site"


def build(workspace: Workspace, executor: Executor, *, force: bool = False) -> Outcome:
    """Bring every run and page up to date. If anything fails, the site stays as it was."""
    outcome, site = compose(workspace, executor, force=force)
    index = {f"{SEARCH}/{name}": file for name, file in site.search_index().items()}
    outcome.pages_written = publish(workspace.root / SITE, site.files | index)
    for run in prune(workspace.root, workspace.lock, run_names(workspace.project.experiments.values())):
        workspace.progress.note(f"pruned {run}: no longer declared")
    return outcome


def compose(
    workspace: Workspace, executor: Executor, *, force: bool = False, findings: Problems | None = None
) -> tuple[Outcome, Site]:
    """All of a build but publishing and pruning. Given `findings`, false claims only go there."""
    project, progress = workspace.project, workspace.progress
    experiments = list(project.experiments.values())
    for warning in proofread(project, experiments, list(project.essays.values()), workspace.problems):
        progress.note(f"{warning.place}: warning: {warning.message}")
    outcome = update(workspace, executor, experiments, force=force)
    return outcome, Site(workspace.root, project, workspace.lock.outputs(), outcome.unmeasured, findings)


def update(
    workspace: Workspace, executor: Executor, experiments: list[Experiment], *, force: bool = False
) -> Outcome:
    """Measure and draw what is out of date among these experiments, unless the project has problems."""
    restore(workspace.root, workspace.lock, run_names(experiments))
    plan = workspace.planner.plan(experiments, workspace.problems)
    for work in plan:
        if force:
            work.why_measure, work.why_draw = work.why_measure or "forced", "forced"
        if work.entry:
            workspace.lock.choose(work.entry)
    if not (stale := [work for work in plan if work.why]):
        workspace.problems.stop_if_any()
        return Outcome()
    check_settings(workspace, executor, [work for work in stale if work.why_measure])
    workspace.problems.stop_if_any()
    return Runner(workspace, executor).run(stale)


def out_of_date(workspace: Workspace) -> list[Work]:
    plan = workspace.planner.plan(workspace.project.experiments.values(), workspace.problems)
    workspace.problems.stop_if_any()
    return [work for work in plan if work.why]
