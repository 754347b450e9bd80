"""`{% if %}`, `{% for %}` and `{% set %}`, as a Jinja template that only says which gaps to fill."""

from jinja2 import TemplateSyntaxError, nodes

from figwright.pages.expressions.sandbox import sandbox
from figwright.pages.markdown.script import Script
from figwright.project.passage import Passage
from figwright.project.problems import bad_input

_ALLOWED = ("if", "elif", "else", "endif", "for", "endfor", "set")


def compile_statements(script: Script, passage: Passage) -> None:
    """Complete a script with its program, in which line n + 1 stands for gap n."""
    gaps = script["gaps"]
    statements = {index: gap for index, gap in enumerate(gaps) if gap["is_statement"]}
    for gap in statements.values():
        gap["source"] = gap["source"].replace("\n", " ")
        if gap["source"].partition(" ")[0] not in _ALLOWED:
            message = f"in {gap['written']}: the statements are {', '.join(_ALLOWED)}"
            raise bad_input(passage.locate(gap["written"], gap["line"]), message)
    if not statements:
        return
    try:
        tree = sandbox.parse(_program(script))
        sandbox.compile(tree)
    except TemplateSyntaxError as error:
        gap = statements.get(error.lineno - 1) or statements[max(statements)]
        raise bad_input(
            passage.locate(gap["written"], gap["line"]), f"in {gap['written']}: {error.message}"
        ) from None
    except RecursionError, SyntaxError:
        raise bad_input(passage.place, "the statements here are nested too deeply") from None
    script["bound"] = sorted(
        {"loop"} | {name.name for name in tree.find_all(nodes.Name) if name.ctx == "store"}
    )
    for name in tree.find_all(nodes.Name):
        if name.ctx == "load" and name.name != "_stretch":
            gaps[name.lineno - 1]["names"].append(name.name)
    script["program"] = _program(script)


def _program(script: Script) -> str:
    """Each stretch between two statements is one call, since compiling is slow."""
    names: dict[str, str] = {}
    program, start = "", 0
    for index, gap in enumerate([*script["gaps"], None]):
        if gap and not gap["is_statement"]:
            names |= {name: f'"{name}": {name}' for name in gap["names"] if name in script["bound"]}
            program += "\n"
        else:
            program += f"{{{{ _stretch({start}, {index}, {{{', '.join(names.values())}}}) }}}}"
            program += f"{{% {gap['source']} %}}\n" if gap else ""
            start, names = index + 1, {}
    return program
