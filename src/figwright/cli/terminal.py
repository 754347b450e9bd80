"""What the commands share: their common options, and how they talk to the terminal."""

import json
import sys
from typing import Self

import click
lazy from rich import console, progress

from figwright.build.progress import Progress

json_option = click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
force_option = click.option("--force", is_flag=True, help="Measure and draw again, up to date or not.")
jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1),
    metavar="N",
    help="Worker processes. The default is one a core.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the dask.distributed cluster with this scheduler."
)


def print_json(answer: object) -> None:
    click.echo(json.dumps(answer, indent=2))


class Terminal(Progress):
    """Messages on standard error, under a progress bar if someone is watching."""

    def __init__(self) -> None:
        self._bar: progress.Progress | None = None

    def note(self, message: str) -> None:
        if self._bar:
            self._bar.console.out(message, highlight=False)
        else:
            click.echo(message, err=True)

    def count(self, done: int, total: int) -> None:
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, total=total)
        elif sys.stderr.isatty():
            columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
            self._bar = progress.Progress(
                "runs", *columns, console=console.Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.add_task("", completed=done, total=total)
            self._bar.start()

    def finish(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.finish()
