from pathlib import Path

import click

from figwright.build import pipeline
from figwright.build.executor import Executor
from figwright.build.workspace import writing
from figwright.cli.terminal import (
    Terminal,
    force_option,
    jobs_option,
    json_option,
    print_json,
    scheduler_option,
)
from figwright.records.formatting import counted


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
    done = (
        f"{counted(len(outcome.measured), 'run')} measured, {len(outcome.drawn)} drawn, "
        f"{counted(outcome.pages_written, 'file')} written"
    )
    idle = not (outcome.measured or outcome.drawn or outcome.pages_written)
    terminal.note(f"{root / pipeline.SITE / 'index.html'}: {'nothing to do' if idle else done}")
    if as_json:
        print_json({"measured": outcome.measured, "drawn": outcome.drawn})
