from pathlib import Path

import click

from figwright.build import pipeline
from figwright.build.executor import Executor
from figwright.build.workspace import Outcome, writing
from figwright.cli.terminal import (
    Terminal,
    force_option,
    jobs_option,
    json_option,
    print_json,
    scheduler_option,
)
lazy from figwright.records.formatting import counted


@click.command()
@force_option
@jobs_option
@scheduler_option
@json_option
@click.pass_obj
def build(root: Path, force: bool, jobs: int | None, scheduler: str | None, as_json: bool) -> None:
    """Measure, draw and write whatever is out of date."""
    with Terminal() as terminal, writing(root, terminal) as workspace, Executor(jobs, scheduler) as executor:
        outcome = pipeline.build(workspace, executor, force=force)
    terminal.note(f"{root / pipeline.SITE / 'index.html'}: {_summary(outcome)}")
    if as_json:
        print_json({"measured": outcome.measured, "drawn": outcome.drawn})


def _summary(outcome: Outcome) -> str:
    if not (outcome.measured or outcome.drawn or outcome.pages_written):
        return "nothing to do"
    runs, files = counted(len(outcome.measured), "run"), counted(outcome.pages_written, "file")
    return f"{runs} measured, {len(outcome.drawn)} drawn, {files} written"
