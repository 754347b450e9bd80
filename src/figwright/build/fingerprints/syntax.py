"""One module's top-level statements: a hash of each, and the names that it binds and uses."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import TypedDict

from figwright.project.files import digest

Dotted = tuple[str, ...]

# With these, code can use a name without writing it, so the whole module counts.
_REFLECTION = {"globals", "eval", "exec", "vars", "__import__", "import_module"}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_UNHASHED_FIELDS = {"ctx", "kind", "type_comment"}


class Statement(TypedDict):
    digest: str
    uses: list[Dotted]
    """Names of this module, with the attributes that follow them."""
    imports: list[Dotted]
    """What it uses through its own import statements, by full name."""
    calls_on_import: list[str]
    """The names whose code it runs as the module loads: callees, decorators and bases."""
    passes_on_import: list[str]
    """The names that it gives to a call as the module loads, which may change what they hold."""
    acts: bool
    """It does more than bind names, so it counts wherever the module is loaded."""
    reflects: bool
    strings: list[str]


class Outline(TypedDict):
    statements: list[Statement]
    definitions: dict[str, list[int]]
    aliases: dict[str, list[Dotted]]
    imported: list[Dotted]
    starred: list[Dotted]


def outline(tree: ast.Module, package: Dotted) -> Outline:
    module = Outline(statements=[], definitions={}, aliases={}, imported=[], starred=[])
    for node in _top_level(tree.body):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name, target, imported in _imports(node, package):
                (module["starred"] if name == "*" else module["aliases"].setdefault(name, [])).append(target)
                module["imported"].append(imported)
        else:
            for name in sorted(_bound([node])):
                module["definitions"].setdefault(name, []).append(len(module["statements"]))
            module["statements"].append(_statement(node, package))
    return module


def _top_level(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        test = ast.unparse(node.test) if isinstance(node, ast.If) else ""
        if isinstance(node, ast.If) and test.endswith("TYPE_CHECKING") and not node.orelse:
            # A lazy package says there where its names live.
            yield from _top_level(node.body)
        elif isinstance(node, ast.If) and test == "__name__ == '__main__'":
            yield from _top_level(node.orelse)
        elif not _is_docstring(node):
            yield node


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _imports(node: ast.Import | ast.ImportFrom, package: Dotted) -> Iterator[tuple[str, Dotted, Dotted]]:
    """For each name that is bound: the name, what it stands for, and what is loaded for it."""
    for alias in node.names:
        path = tuple(alias.name.split("."))
        if isinstance(node, ast.Import):
            yield alias.asname or path[0], path if alias.asname else path[:1], path
            continue
        base = package[: len(package) - node.level + 1] if node.level else ()
        home = base + (tuple(node.module.split(".")) if node.module else ())
        target = home if alias.name == "*" else home + path
        yield alias.asname or alias.name, target, target


def _statement(node: ast.stmt, package: Dotted) -> Statement:
    inside, loading = list(_walk(node)), list(_run_on_import(node))
    uses = list(dict.fromkeys(_uses(node, frozenset())))
    binds_only = isinstance(node, (*_FUNCTIONS, ast.ClassDef, ast.TypeAlias)) or (
        isinstance(node, ast.Assign | ast.AnnAssign)
        and not any(
            isinstance(n, ast.Attribute | ast.Subscript) and isinstance(n.ctx, ast.Store) for n in inside
        )
    )
    imports = []
    for child in inside:
        if isinstance(child, ast.Import | ast.ImportFrom):
            for name, target, _ in _imports(child, package):
                # A name that a top-level `try` or `if` imports may be used anywhere, so all of it counts.
                tails = [use[1:] for use in uses if use[0] == name] if binds_only else []
                imports += [target + tail for tail in tails or [()]]
    texts = [n.value for n in inside if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    return Statement(
        digest=digest(_canonical(node).encode()),
        uses=uses,
        imports=imports,
        calls_on_import=_names(_callees(loading)),
        passes_on_import=_names(part for part in loading if isinstance(part, ast.Call)),
        acts=not binds_only,
        reflects=any(use[-1] in _REFLECTION or use[:2] == ("sys", "modules") for use in uses),
        strings=sorted({text for text in texts if 0 < len(text) < 260}),
    )


def _walk(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        if not _is_docstring(child):
            yield from _walk(child)


def _canonical(node: object) -> str:
    """Like `ast.dump`, but blind to docstrings and equal from one Python to the next."""
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):
        return f"f{_canonical([part for part in node.values if getattr(part, 'value', None) != ''])}"
    if isinstance(node, list):
        kept = (item for item in node if not _is_docstring(item) and not isinstance(item, ast.Pass))
        return f"[{','.join(map(_canonical, kept))}]"
    if isinstance(node, ast.AST):
        fields = ((name, value) for name, value in ast.iter_fields(node) if name not in _UNHASHED_FIELDS)
        return type(node).__name__ + "(" + ",".join(f"{n}={_canonical(v)}" for n, v in fields if v) + ")"
    return ascii(node)


def _bound(body: list[ast.AST]) -> set[str]:
    """The names that these statements bind in their own scope."""
    names = set()
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, _COMPREHENSIONS):
            names |= {inner.target.id for inner in ast.walk(node) if isinstance(inner, ast.NamedExpr)}
        elif not isinstance(node, ast.Lambda):
            names |= _bound(list(ast.iter_child_nodes(node)))
    return names


def _uses(node: ast.AST, local: frozenset[str]) -> Iterator[Dotted]:
    """The dotted names under `node` whose first part is not a local variable."""
    if dotted := _dotted(node):
        if dotted[0] not in local:
            yield dotted
        return
    if isinstance(node, ast.AnnAssign):
        for quoted in ast.walk(node.annotation):
            if isinstance(quoted, ast.Constant) and isinstance(quoted.value, str):
                yield from (tuple(name.split(".")) for name in re.findall(r"[\w.]+", quoted.value))
    inner, inside = _scope(node)
    for child in ast.iter_child_nodes(node):
        yield from _uses(child, local | inner if child in inside else local)
    if isinstance(node, _COMPREHENSIONS):
        yield from _uses(node.generators[0].iter, local)


def _scope(node: ast.AST) -> tuple[set[str], list[ast.AST]]:
    """The local names that `node` introduces, and the children that see them."""
    if isinstance(node, _COMPREHENSIONS):
        return _bound([loop.target for loop in node.generators]), list(ast.iter_child_nodes(node))
    if not isinstance(node, _FUNCTIONS):
        return set(), []
    body: list[ast.AST] = [*node.body] if isinstance(node.body, list) else [node.body]
    parameters = {child.arg for child in ast.iter_child_nodes(node.args) if isinstance(child, ast.arg)}
    shared = {name for child in ast.walk(node) if isinstance(child, ast.Global) for name in child.names}
    return (parameters | _bound(body)) - shared, body


def _dotted(node: ast.AST) -> Dotted:
    if isinstance(node, ast.Attribute):
        return (*head, node.attr) if (head := _dotted(node.value)) else ()
    return (node.id,) if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store) else ()


def _run_on_import(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, _FUNCTIONS):
        for child in ast.iter_child_nodes(node):
            yield from _run_on_import(child)


def _callees(nodes: list[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        yield from [*getattr(node, "decorator_list", []), *getattr(node, "bases", [])]
        if isinstance(node, ast.Call):
            yield node.func


def _names(nodes: Iterable[ast.AST]) -> list[str]:
    return sorted({use[0] for node in nodes for use in _uses(node, frozenset())})
