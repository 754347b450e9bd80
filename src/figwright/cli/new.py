import shlex
from pathlib import Path

import click

from figwright.author.scaffold import housekeeping, template, write_project
from figwright.author.schema import write_schema


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.pass_obj
def new(root: Path, folder: Path) -> None:
    """Start a small working project in DIR. No file is ever overwritten."""
    folder = root / folder
    write_project(folder, housekeeping() | template("starter"))
    write_schema(folder)
    click.echo(
        f"Started a project. Next:\n\n    cd {shlex.quote(str(folder))}\n    figwright serve", err=True
    )
