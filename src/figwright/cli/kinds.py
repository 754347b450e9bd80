import json
import textwrap
from pathlib import Path
from typing import Any

import click

from figwright.build.catalogue import schemas
from figwright.cli.terminal import json_option, print_json
from figwright.project.files import Folder
from figwright.project.kinds import Kinds
from figwright.project.memo import Memo


@click.command()
@click.argument("name", required=False)
@json_option
@click.pass_obj
def kinds(root: Path, name: str | None, as_json: bool) -> None:
    """List the kinds of experiment, or show one's settings, results and an example."""
    known = Kinds(Folder(root), Memo())
    chosen = [known.find(each) for each in ([name] if name else known.names())]
    if name:
        schema = schemas(root, chosen)[name]
        print_json(schema) if as_json else click.echo(_manual(name, schema))
    elif as_json:
        print_json(schemas(root, chosen))
    else:
        width = max(len(kind.name) for kind in chosen)
        for kind in chosen:
            click.echo(
                f"{kind.name:<{width}}  {kind.title.text}{'' if kind.built_in else f'  ({kind.file})'}"
            )


def _manual(name: str, schema: dict[str, Any]) -> str:
    lines = [schema["description"] or name, "", "An example, with every setting at its default:", ""]
    lines += [f"my_{name}:", f"  kind: {name}", *(["  settings:"] if schema["properties"] else [])]
    for setting, about in schema["properties"].items():
        choices = f" One of: {', '.join(map(str, about['enum']))}." if "enum" in about else ""
        comment = about.get("description", "") + choices
        lines += textwrap.wrap(comment.strip(), 90, initial_indent="    # ", subsequent_indent="    # ")
        # JSON is YAML too.
        value = json.dumps(about["default"], ensure_ascii=False) if "default" in about else None
        lines.append(f"    {setting}: {value}" if value else f"    # {setting}: …")
    return "\n".join(lines)
