from pathlib import Path

import click

from figwright.build.executor import Executor
from figwright.build.workspace import Workspace
from figwright.cli.terminal import Terminal, jobs_option, json_option, print_json, scheduler_option
from figwright.project.problems import Status
from figwright.records.formatting import counted
from figwright.review import verify as verifying
from figwright.review.as_text import as_text, printable
from figwright.review.seeds import MOST_SEEDS, Tally


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option(
    "--seeds",
    type=click.IntRange(1, MOST_SEEDS),
    metavar="N",
    help="Also count at how many of N other seeds each claim holds. Nine in ten are needed.",
)
@click.option("--all", "slow", is_flag=True, help="Measure the slow experiments too.")
@jobs_option
@scheduler_option
@json_option
@click.pass_obj
def verify(
    root: Path,
    ids: tuple[str, ...],
    seeds: int | None,
    slow: bool,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Measure afresh, compare with the records and check the claims. Nothing is stored."""
    with Terminal() as terminal, Executor(jobs, scheduler) as executor:
        found = verifying.verify(Workspace(root, terminal), executor, ids, slow=slow, seeds=seeds or 0)
    if as_json:
        print_json(found.report.as_json())
    else:
        click.echo(as_text(found.report))
    click.echo(f"{counted(found.claims_held, 'claim')} held on the fresh values.", err=as_json)
    for tally in found.tallies:
        click.echo(_tally_line(tally), err=as_json)
    for what in found.unchecked:
        click.echo(f"not checked: {printable(what)}", err=True)
    if found.report:
        found.problems.add(None, _DISAGREEMENT, Status.FINDING)
    found.problems.stop_if_any()


_DISAGREEMENT = (
    'the records disagree with a fresh measurement. If "figwright status" lists these runs, build them. '
    "If not, they do not repeat within their tolerances."
)


def _tally_line(tally: Tally) -> str:
    claim = tally.claim
    count = f"{tally.held:>{len(str(tally.tried))}} of {tally.tried} seeds"
    says = f"{'refused: ' if claim.refused else ''}{claim.says}{' (own draw)' if claim.own_draw else ''}"
    line = f"  {count}  {printable(claim.subject)}: {printable(says)}"
    return click.style(line, fg="red") if tally.is_lucky else line
