"""The kinds described from their own code: one in the terminal, or all as a page of Markdown."""

import json
import re
import textwrap
from typing import Any

import yaml

from figwright.author.schema import Schema
from figwright.project.kinds import Kind

_TYPES = {"string": "text", "boolean": "true or false", "array": "list", "object": "mapping"}
_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
_LONGEST_DEFAULT = 90

_OPENING = """\
# Kinds

Written by `figwright kinds --markdown` from the kinds' own code; `make docs` brings it up to date.
`figwright kinds NAME` shows one in the terminal, with an example.
"""


def manual(name: str, schema: Schema) -> str:
    lines = [schema["description"] or name, "", "An example, with every setting at its default:", ""]
    lines += [f"my_{name}:", f"  kind: {name}", *(["  settings:"] if schema["properties"] else [])]
    for setting, about in schema["properties"].items():
        choices = f" One of: {', '.join(map(str, about['enum']))}." if "enum" in about else ""
        comment = about.get("description", "") + choices
        lines += textwrap.wrap(comment.strip(), 90, initial_indent="    # ", subsequent_indent="    # ")
        written = _setting(setting, about["default"]) if "default" in about else f"# {setting}: …"
        lines.append(textwrap.indent(written, "    "))
    return "\n".join(lines)


def reference(kinds: list[Kind], schemas: dict[str, Schema]) -> str:
    nested: dict[str, Schema] = {}
    parts = [_OPENING, _table(("Kind", "Shows"), [(f"[`{k.name}`](#{k.name})", k.title.text) for k in kinds])]
    for kind in kinds:
        schema = schemas[kind.name]
        about, _, results = schema["description"].partition("\nResults:\n")
        titles = _titles(kind.name, schema.get("$defs", {}), nested)
        parts += [f"## {kind.name}\n", f"{about.strip()}\n", _settings(schema, titles), _results(results)]
        nested |= {titles[name]: each | {"titles": titles} for name, each in schema.get("$defs", {}).items()}
    parts.append("## Nested settings\n")
    for title, each in sorted(nested.items()):
        parts += [f"### {title}\n", f"{each.get('description', '')}\n", _settings(each, each["titles"])]
    return "\n".join(part for part in parts if part.strip())


def _titles(kind: str, definitions: Schema, known: dict[str, Schema]) -> dict[str, str]:
    """A nested setting goes by its class's name, unless another kind means something else by that."""
    return {
        name: name
        if name not in known or known[name].get("properties") == each.get("properties")
        else f"{name} of {kind}"
        for name, each in definitions.items()
    }


def _settings(schema: Schema, titles: dict[str, str]) -> str:
    rows = [
        (f"`{name}`", _takes(about, titles), _default(about), about.get("description", ""))
        for name, about in schema.get("properties", {}).items()
    ]
    return _table(("Setting", "Takes", "Default", "Meaning"), rows)


def _results(text: str) -> str:
    found = re.findall(r"^([^\s:][^:\n]*): (.*(?:\n +.*)*)", text, re.MULTILINE)
    return _table(("Result", "Meaning"), [(f"`{name}`", meaning) for name, meaning in found])


def _takes(about: Schema, titles: dict[str, str]) -> str:
    if "$ref" in about:
        title = titles[about["$ref"].rpartition("/")[2]]
        return f"[{title}](#{title.lower().replace(' ', '-')})"
    if "discriminator" in about:
        return f"[mapping with a `{about['discriminator']['propertyName']}`](#nested-settings)"
    if choices := about.get("anyOf") or about.get("oneOf"):
        return " or ".join(_takes(choice, titles) for choice in choices)
    if values := about.get("enum") or ("const" in about and [about["const"]]):
        return ", ".join(f"`{value}`" for value in values)
    kind = _TYPES.get(about.get("type", ""), about.get("type", "anything"))
    inner = about.get("items") or about.get("additionalProperties")
    inner = inner or next(iter(about.get("patternProperties", {}).values()), None)
    if isinstance(inner, dict):
        return f"{kind} of {_takes(inner, titles)}"
    bounds = [f"{sign} {about[key]:g}" for key, sign in _BOUNDS.items() if key in about]
    return f"{kind} {', '.join(bounds)}".strip()


def _default(about: Schema) -> str:
    if "default" not in about:
        return ""
    text = json.dumps(about["default"], ensure_ascii=False).replace('"', "")
    return f"`{text}`" if len(text) <= _LONGEST_DEFAULT else "see `figwright kinds`"


def _setting(name: str, value: Any) -> str:
    flow = None if isinstance(value, list | dict) else False
    return yaml.safe_dump({name: value}, sort_keys=False, allow_unicode=True, default_flow_style=flow).strip()


def _table(headings: tuple[str, ...], rows: list[Any]) -> str:
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in (headings, *rows)]
    lines = [f"| {' | '.join(row)} |\n" for row in cells]
    return "".join([lines[0], "|---" * len(headings) + "|\n", *lines[1:]]) if rows else ""
