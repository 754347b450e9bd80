"""The JSON Schema of a project's experiment files, for editors."""

import json
from pathlib import Path
from typing import Any

from figwright.build.catalogue import schemas
from figwright.build.executor import Executor
from figwright.project.experiments import ID
from figwright.project.files import CACHE, Folder, digest_of, replace_files
from figwright.project.kinds import Kinds
from figwright.project.memo import Memo

SCHEMA = f"{CACHE}/schema.json"

Schema = dict[str, Any]


def _typed(type: str, description: str, **more: object) -> Schema:
    return {"type": type, "description": description, **more}


_CLAIM = {
    "type": "object",
    "properties": {
        "says": _typed("string", "The claim, in words."),
        "check": _typed("string", "An expression over the results and `settings`."),
        "own_draw": _typed("boolean", "It is about this seed's draw, and is not expected of other seeds."),
    },
    "required": ["says", "check"],
    "additionalProperties": False,
}
_KEYS = {
    "seed": _typed("integer", "The seed of all its randomness. The default is config.yaml's.", minimum=0),
    "settings": _typed("object", "The kind's settings, where they differ from its defaults."),
    "vary": _typed(
        "object",
        "Other values of settings, by dotted path. Each becomes a slider.",
        additionalProperties={"type": "array", "minItems": 1},
    ),
    "title": _typed("string", "The figure's text alternative. The kind has a default."),
    "caption": _typed("string", "Markdown, with {{ expressions }}. The kind has a default."),
    "claims": _typed("array", "What must be true at every run.", items=_CLAIM),
    "refuses": _typed("array", "Tempting claims, which must be false at every run.", items=_CLAIM),
    "slow": _typed("boolean", "Leave it out of a plain `verify`."),
    "inputs": _typed("array", "Files, folders or globs that it reads unseen.", items={"type": "string"}),
    "time_limit": _typed("number", "The seconds that one run may take.", exclusiveMinimum=0),
}


def write_schema(root: Path, executor: Executor | None = None) -> None:
    replace_files(
        {root / SCHEMA: json.dumps(experiments_schema(root, executor), ensure_ascii=False).encode()}
    )


def experiments_schema(root: Path, executor: Executor | None = None) -> Schema:
    known = Kinds(Folder(root), Memo())
    kinds = [known.find(name) for name in known.names()]
    shared: Schema = {}
    settings = {name: _sharing(each, shared) for name, each in schemas(root, kinds, executor).items()}
    choices = [{"const": kind.name, "description": kind.title.text} for kind in kinds]
    experiment = {
        "type": "object",
        "properties": {"kind": _typed("string", "What to measure.", oneOf=choices), **_KEYS},
        "required": ["kind"],
        "additionalProperties": False,
        "allOf": [_of_kind(name, each) for name, each in settings.items()],
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "figwright experiments",
        "type": "object",
        "patternProperties": {f"^{ID.pattern}$": experiment, r"^\.": {"description": "A shared fragment."}},
        "additionalProperties": False,
        "$defs": shared,
    }


def _of_kind(name: str, settings: Schema) -> Schema:
    varied = {
        setting: {"description": about.get("description", ""), "items": about}
        for setting, about in settings["properties"].items()
    }
    return {
        "if": {"properties": {"kind": {"const": name}}, "required": ["kind"]},
        "then": {"properties": {"settings": settings, "vary": {"properties": varied}}},
    }


def _sharing(settings: Schema, shared: Schema) -> Schema:
    """Move a kind's definitions into `shared`, where two kinds may mean different things by one name."""
    definitions = settings.pop("$defs", {})
    prefix = digest_of(definitions)[:8]

    def moved(part: Schema) -> Schema:
        return json.loads(json.dumps(part).replace('"#/$defs/', f'"#/$defs/{prefix}.'))

    shared |= {f"{prefix}.{name}": moved(definition) for name, definition in definitions.items()}
    return moved(settings)
