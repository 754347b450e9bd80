"""Finding a kind by its file's name, and reading what can be known without running it."""

import ast
from contextlib import suppress
from typing import Any, NamedTuple
lazy from importlib.util import decode_source

from figwright.project.files import PACKAGE, Files, Folder, digest
from figwright.project.memo import Memo
from figwright.project.passage import Passage
from figwright.project.problems import Place, bad_input, suggestion

KINDS = "experiments/kinds"


class Kind(NamedTuple):
    name: str
    built_in: bool
    file: str
    title: Passage
    caption: Passage
    defaults: dict[str, Any]
    """The defaults that are written as literals."""


class Kinds:
    """A project's own kinds and the built-in ones. Its own win, so a new built-in kind breaks nothing."""

    def __init__(self, files: Files, memo: Memo) -> None:
        self._memo = memo
        self._found: dict[str, Kind] = {}
        self._homes: dict[str, tuple[Files, str]] = {}
        for home, folder in ((Folder(PACKAGE.parent), "figwright/kinds"), (files, KINDS)):
            for name in home.names(folder):
                if name.endswith(".py") and not name.startswith("_"):
                    self._homes[name.removesuffix(".py")] = home, f"{folder}/{name}"

    def names(self) -> list[str]:
        """Every kind's name. Helper modules, which have no `measure`, are left out."""
        return sorted(name for name in self._homes if self._outline(name)["measures"])

    def find(self, name: str, place: Place | None = None) -> Kind:
        if name not in self._found:
            if name not in self._homes:
                raise bad_input(place, f'there is no kind "{name}". {suggestion(name, sorted(self._homes))}')
            outline, file = self._outline(name), self._homes[name][1]
            if not outline["measures"]:
                raise bad_input(place, f"{file} is not a kind: it has no function measure(settings, rng)")
            title, caption = (
                Passage(text, Place(file, line, column), written)
                for text, line, column, written in (outline["TITLE"], outline["CAPTION"])
            )
            self._found[name] = Kind(
                name, not file.startswith(KINDS), file, title, caption, outline["defaults"]
            )
        return self._found[name]

    def _outline(self, name: str) -> dict[str, Any]:
        home, file = self._homes[name]
        source = home.read(file) or b""
        return self._memo.recall(("kind", name, digest(source)), lambda: _outline(name, source, file))


def syntax_tree(source: bytes, file: str) -> ast.Module:
    try:
        return ast.parse(source, file)
    except (SyntaxError, ValueError) as error:
        place = Place(file, getattr(error, "lineno", 0) or 1, getattr(error, "offset", 0) or 1)
        raise bad_input(place, f"this is not valid Python: {error.args[0]}") from None


def _outline(name: str, source: bytes, file: str) -> dict[str, Any]:
    tree = syntax_tree(source, file)
    outline: dict[str, Any] = {
        "TITLE": (name.replace("_", " ").capitalize(), 1, 1, ""),
        "CAPTION": ("", 1, 1, ""),
        "measures": any(map(_binds_measure, tree.body)),
        "defaults": {},
    }
    for key, value in _assignments(tree.body):
        if key in ("TITLE", "CAPTION") and outline["measures"]:
            place = value.lineno, value.col_offset + 1
            if not (isinstance(value, ast.Constant) and isinstance(value.value, str)):
                raise bad_input(Place(file, *place), f"{key} must be a plain string: it is read, not run")
            written = ast.get_source_segment(decode_source(source), value)
            outline[key] = (" ".join(value.value.split()), *place, written)
    for statement in tree.body:
        if isinstance(statement, ast.ClassDef) and statement.name == "Settings":
            outline["defaults"] = _literal_defaults(statement)
    return outline


def _binds_measure(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.ImportFrom):
        return any((alias.asname or alias.name) in ("measure", "*") for alias in statement.names)
    return getattr(statement, "name", None) == "measure" or "measure" in dict(_assignments([statement]))


def _assignments(body: list[ast.stmt]) -> list[tuple[str, ast.expr]]:
    return [
        (target.id, statement.value)
        for statement in body
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value
        for target in (statement.targets if isinstance(statement, ast.Assign) else [statement.target])
        if isinstance(target, ast.Name)
    ]


def _literal_defaults(settings: ast.ClassDef) -> dict[str, Any]:
    defaults = {}
    for name, value in _assignments(settings.body):
        if isinstance(value, ast.Call) and ast.unparse(value.func).endswith("Field"):
            value = next(iter([*value.args, *(k.value for k in value.keywords if k.arg == "default")]), value)
        with suppress(ValueError, TypeError):
            literal = ast.literal_eval(value)
            defaults[name] = list(literal) if isinstance(literal, tuple) else literal
    return defaults
