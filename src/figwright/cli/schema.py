from pathlib import Path

import click

from figwright.author.schema import SCHEMA, experiments_schema, write_schema
from figwright.cli.terminal import print_json


@click.command()
@click.option("--write", is_flag=True, help=f"Write it to {SCHEMA}, as serve does, and print nothing.")
@click.pass_obj
def schema(root: Path, write: bool) -> None:
    """Print the JSON Schema of experiment files, with which editors complete settings."""
    if write:
        write_schema(root)
    else:
        print_json(experiments_schema(root))
