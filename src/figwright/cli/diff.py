from pathlib import Path

import click

from figwright.cli.terminal import json_option, print_json
from figwright.project.problems import Status
from figwright.review import diff as diffing
from figwright.review.as_markdown import as_markdown
from figwright.review.as_text import as_text, printable
from figwright.review.revision import sides
lazy from figwright.review.as_html import as_html


@click.command()
@click.argument("revisions", nargs=-1, metavar="[REV [REV]]")
@click.option("--exit-code", is_flag=True, help="Exit with status 1 if there is anything to show.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "markdown", "html"]),
    help="For the terminal (the default), for a pull request, or one page with the figures.",
)
@json_option
@click.pass_obj
def diff(root: Path, revisions: tuple[str, ...], exit_code: bool, form: str | None, as_json: bool) -> None:
    """Show the numbers and sentences that moved.

    With no revision, from HEAD to the working tree; with one, from that revision to the working tree.
    "main...HEAD" starts where the branch left main.
    """
    if len(revisions) > 2:
        raise click.UsageError("diff compares two revisions at most")
    if form and as_json:
        raise click.UsageError("choose either --format or --json")
    with diffing.opened(root, *sides(root, revisions)) as (old, new):
        report = diffing.diff(old, new)
        if as_json:
            print_json(report.as_json())
        elif form == "html":
            click.echo(as_html(report, old, new).encode())
        else:
            click.echo(as_markdown(report, old.name, new.name) if form == "markdown" else as_text(report))
    for warning in report.warnings:
        click.echo(f"warning: {printable(warning)}", err=True)
    if report and exit_code:
        raise SystemExit(Status.FINDING)
