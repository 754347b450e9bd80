from pathlib import Path

import click

from figwright.author.reference import manual, reference
from figwright.build.catalogue import schemas
from figwright.cli.terminal import json_option, print_json
from figwright.project.files import Folder
from figwright.project.kinds import Kinds
from figwright.project.memo import Memo


@click.command()
@click.argument("name", required=False)
@click.option("--markdown", is_flag=True, help="Print a reference of the kinds as Markdown.")
@json_option
@click.pass_obj
def kinds(root: Path, name: str | None, markdown: bool, as_json: bool) -> None:
    """List the kinds of experiment, or show one's settings, results and an example."""
    known = Kinds(Folder(root), Memo())
    chosen = [known.find(each) for each in ([name] if name else known.names())]
    if markdown:
        click.echo(reference(chosen, schemas(root, chosen)), nl=False)
    elif name:
        schema = schemas(root, chosen)[name]
        print_json(schema) if as_json else click.echo(manual(name, schema))
    elif as_json:
        print_json(schemas(root, chosen))
    else:
        width = max(len(kind.name) for kind in chosen)
        for kind in chosen:
            click.echo(
                f"{kind.name:<{width}}  {kind.title.text}{'' if kind.built_in else f'  ({kind.file})'}"
            )
