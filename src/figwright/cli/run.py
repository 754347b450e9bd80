from pathlib import Path

import click

from figwright.build import pipeline
from figwright.build.workspace import Workspace, writing
from figwright.cli.terminal import Terminal, force_option, jobs_option, json_option, print_json
from figwright.pages.downloads import rows
from figwright.pages.exhibits import exhibit
from figwright.pages.proofreading import proofread
from figwright.pages.values import plain_text
from figwright.project.experiments import Experiment
from figwright.project.problems import Problems
from figwright.project.records import Records
from figwright.records.record import WIDE


@click.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@force_option
@jobs_option
@json_option
@click.pass_obj
def run(root: Path, ids: tuple[str, ...], force: bool, jobs: int | None, as_json: bool) -> None:
    """Bring these experiments up to date, and show their results and captions."""
    with Terminal() as terminal, writing(root, terminal) as workspace:
        workspace.problems.stop_if_any()
        experiments = workspace.project.select(ids)
        proofread(workspace.project, experiments, [], workspace.problems)
        outcome = pipeline.update(workspace, experiments, force=force, jobs=jobs)
        terminal.finish()
        problems = Problems()
        for experiment in experiments:
            with problems.gathered():
                _show(workspace, experiment, quiet=as_json)
        problems.stop_if_any()
    if as_json:
        print_json({"measured": outcome.measured, "drawn": outcome.drawn})


def _show(workspace: Workspace, experiment: Experiment, *, quiet: bool) -> None:
    """The results come first, since they are wanted most when a claim fails."""
    records, declared = Records(workspace.project.files), experiment.runs[0]
    outputs = workspace.lock.outputs()
    say = (lambda _: None) if quiet else click.echo
    say(
        click.style(experiment.id, bold=True)
        + (f"  {declared.file(WIDE)}" if WIDE in outputs[declared.name] else "")
    )
    results = list(rows(declared.name, records[declared], "results"))
    width = max((len(row.name) for row in results), default=0)
    for row in results:
        say(f"  {row.name:<{width}}  {row.value}")
    shown = exhibit(experiment, records, outputs, workspace.project.memo)
    for frame in shown["frames"]:
        say(f"\n  {frame['setting']}{': ' if frame['setting'] else ''}{plain_text(frame['caption'])}")
    for claim in shown["claims"]:
        say(f"  {'refused' if claim['refused'] else 'checked'}: {claim['says']}")
    say("")
