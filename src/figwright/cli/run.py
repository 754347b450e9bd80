import json
from collections.abc import Iterator
from pathlib import Path

import click

from figwright.author.trial import Trial, export, read_changes
from figwright.build import pipeline
from figwright.build.executor import Executor
from figwright.build.workspace import Workspace, writing
from figwright.cli.terminal import (
    Terminal,
    force_option,
    jobs_option,
    json_option,
    print_json,
    scheduler_option,
)
from figwright.pages.expressions.claims import finding
from figwright.pages.expressions.values import as_text, plain_text
from figwright.pages.filling.captions import Captioner
from figwright.pages.proofreading import proofread
from figwright.pages.site.record_table import rows
from figwright.project.experiments import Experiment
from figwright.project.memo import Memo
from figwright.project.problems import Problems
from figwright.project.records import Records
from figwright.project.runs import Run
from figwright.records.record import WIDE

_EXPORTS = (".pdf", ".png", ".svg")


@click.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="NAME=VALUE",
    help="Try another value of a setting. No record is touched.",
)
@click.option(
    "--export",
    "file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the figure to this .pdf, .png or .svg file.",
)
@force_option
@jobs_option
@scheduler_option
@json_option
@click.pass_obj
def run(
    root: Path,
    ids: tuple[str, ...],
    assignments: tuple[str, ...],
    file: Path | None,
    force: bool,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Bring these experiments up to date, and show their results and captions."""
    if (assignments or file) and len(set(ids)) > 1:
        raise click.UsageError("--set and --export take one ID at a time")
    if file and file.suffix.lower() not in _EXPORTS:
        raise click.UsageError(
            f'--export writes {as_text(_EXPORTS)} files, and "{file.name}" is none of them'
        )
    changes, problems = read_changes(assignments), Problems()
    with Terminal() as terminal, writing(root, terminal) as workspace, Executor(jobs, scheduler) as executor:
        workspace.problems.stop_if_any()
        experiments = workspace.project.select(ids)
        proofread(workspace.project, experiments, [], workspace.problems)
        if changes:
            workspace.problems.stop_if_any()
            records: Records = (trial := Trial(workspace, executor, experiments[0], changes))
            experiments, declared = [trial.experiment], trial.experiment.runs[0]
            answer = {
                "measured": [declared.name],
                "drawn": [],
                "record": json.loads(trial[declared].to_bytes()),
            }
        else:
            outcome = pipeline.update(workspace, executor, experiments, force=force)
            records = Records(workspace.project.files)
            answer = {"measured": outcome.measured, "drawn": outcome.drawn}
        terminal.finish()
        for experiment in experiments:
            for line in _account(workspace, experiment, records, problems):
                if not as_json:
                    click.echo(line)
        if file:
            export(workspace, executor, experiments[0], records[experiments[0].runs[0]], file)
            terminal.note(f"wrote {file}")
    problems.stop_if_any()
    if as_json:
        print_json(answer)


def _account(
    workspace: Workspace, experiment: Experiment, records: Records, problems: Problems
) -> Iterator[str]:
    """The results come first, since they are wanted most when a claim fails."""
    declared, tried = experiment.runs[0], isinstance(records, Trial)
    results = list(rows(declared.name, records[declared], "results"))
    drawn = not tried and WIDE in workspace.lock.outputs()[declared.name]
    where = "a trial, which is not stored" if tried else declared.file(WIDE) if drawn else ""
    yield f"{click.style(experiment.id, bold=True)}  {where}".rstrip()
    width = max((len(row.name) for row in results), default=0)
    for row in results:
        yield f"  {row.name:<{width}}  {row.value}"
    for each in [declared] if tried else experiment.runs:
        yield from _words(experiment, each, records, workspace.project.memo, problems)
    yield ""


def _words(
    experiment: Experiment, run: Run, records: Records, memo: Memo, problems: Problems
) -> Iterator[str]:
    captioner = Captioner(experiment, run, records, memo, problems)
    title, caption = captioner.title(), plain_text(captioner.caption())
    yield f"\n  {run.name + ': ' if run.varied else ''}{caption or title}"
    for _, place, verdict in captioner.rulings():
        if not verdict["as_declared"]:
            problems.append(finding(place, f"{run.name}: ", verdict))
        elif not run.varied:
            yield f"  {'refused' if verdict['refused'] else 'checked'}: {verdict['says']}"
