from pathlib import Path

import click

from figwright.build.pipeline import out_of_date
from figwright.build.workspace import Workspace
from figwright.cli.terminal import json_option, print_json
from figwright.project.problems import Status


@click.command()
@click.option("--exit-code", is_flag=True, help="Exit with status 1 if anything is out of date.")
@json_option
@click.pass_obj
def status(root: Path, exit_code: bool, as_json: bool) -> None:
    """Say which runs are out of date, and why."""
    stale = out_of_date(Workspace(root))
    if as_json:
        print_json({"stale": [{"run": work.run.name, "why": work.why} for work in stale]})
    else:
        for work in stale:
            click.echo(f"{work.run.name}: {work.why}")
        if not stale:
            click.echo("every run is up to date", err=True)
    if stale and exit_code:
        raise SystemExit(Status.FINDING)
