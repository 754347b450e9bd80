"""Parsing and evaluating one expression."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import Any

from jinja2 import TemplateError, TemplateSyntaxError, Undefined, nodes
from jinja2.environment import TemplateExpression

from figwright.pages.expressions.allowance import allowance, weigh
from figwright.pages.expressions.comparisons import brief, comparisons, defined
from figwright.pages.expressions.grammar import Grammar
from figwright.pages.expressions.record_view import reads
from figwright.pages.expressions.sandbox import sandbox
from figwright.pages.expressions.values import ExpressionError, Source, Sourced
from figwright.project.problems import suggestion

Lookup = Callable[[str], Any]
_TYPES = {"Real": "float", "Rounded": "float", "Whole": "int", "Printed": "str", "NoneType": "none"}
# A name and its attributes. Jinja has its own meaning for the words that are ruled out.
_PATH = re.compile(r"(?!([Tt]rue|[Ff]alse|[Nn]one|not|self)\b)[A-Za-z]\w*(\.[A-Za-z]\w*)*", re.ASCII)


@dataclass
class Evaluation:
    value: Any = None
    reads: list[tuple[Source, Any]] = field(default_factory=list)
    comparisons: list[str] = field(default_factory=list)

    @property
    def values(self) -> str:
        """The values in it: what was compared, or else what was read."""
        return ";  ".join(self.comparisons) or self.inputs

    @property
    def inputs(self) -> str:
        return ", ".join(
            dict.fromkeys(f"{s.label.partition('.')[2]} = {brief(value)}" for s, value in self.reads)
        )


@cache
def parse(source: str) -> nodes.Expr:
    try:
        parser = Grammar(sandbox, source, state="variable")
        tree = parser.parse_expression()
        inside = nodes_in(tree)
    except TemplateSyntaxError as error:
        raise ExpressionError(str(error.message).replace("end of template", "end")) from None
    except RecursionError:
        raise ExpressionError("this is nested too deeply") from None
    if not parser.stream.eos:
        hint = '. To compare, write "==".' if parser.stream.current.type == "assign" else ""
        raise ExpressionError(f'unexpected "{parser.stream.current.value}"{hint}')
    for node in inside:
        known = sandbox.filters if isinstance(node, nodes.Filter) else sandbox.tests
        if isinstance(node, nodes.Filter | nodes.Test) and node.name not in known:
            raise ExpressionError(
                f'there is no {type(node).__name__.lower()} "{node.name}". {suggestion(node.name, known)}'
            )
    return tree


def names_in(tree: nodes.Node) -> list[str]:
    return list(dict.fromkeys(node.name for node in nodes_in(tree) if isinstance(node, nodes.Name)))


def evaluate(source: str, lookup: Lookup) -> Evaluation:
    """Every name is looked up first, so that one that is misspelt cannot hide behind an `or`."""
    names, expression = compiled(source)
    evaluation = Evaluation()
    tokens = reads.set(evaluation.reads), comparisons.set(evaluation.comparisons)
    try:
        scope = {name: lookup(name) for name in names}
        evaluation.reads += [(v.source, v) for v in scope.values() if isinstance(v, Sourced) and v.source]
        with allowance():
            value = expression(scope)
            # An `if` with no `else` gives Jinja's lenient Undefined, which prints as nothing.
            value = "" if type(value) is Undefined else defined(value)
            evaluation.value = [*map(defined, value)] if isinstance(value, Iterator | list | tuple) else value
            weigh(evaluation.value)
    except ExpressionError:
        raise
    except Exception as error:
        raise ExpressionError(explained(error, evaluation)) from None
    finally:
        reads.reset(tokens[0])
        comparisons.reset(tokens[1])
    return evaluation


def explained(error: Exception, evaluation: Evaluation | None = None) -> str:
    """Python's or Jinja's message, without the names of our classes, and with the values that were read."""
    message = str(error.message if isinstance(error, TemplateError) else error)
    message = re.sub(rf"(?<=')(?:[\w.]+\.)?({'|'.join(_TYPES)})\b", lambda found: _TYPES[found[1]], message)
    return f"{message} (with {evaluation.inputs})" if evaluation and evaluation.reads else message


@cache
def compiled(source: str) -> tuple[list[str], Callable[..., Any]]:
    """The names that an expression uses, and a function from their values to its own."""
    if _PATH.fullmatch(source):
        # Most expressions are like `fit.error`, and Jinja takes a millisecond to compile each.
        name, *steps = source.split(".")
        return [name], lambda scope: reduce(sandbox.getattr, steps, scope[name])
    tree = parse(source)
    return names_in(tree), as_function(tree)


def as_function(tree: nodes.Expr) -> TemplateExpression:
    """What `compile_expression` does, which would not use our parser."""
    assignment = nodes.Assign(nodes.Name("result", "store"), tree, lineno=1)
    template = nodes.Template([assignment], lineno=1).set_environment(sandbox)
    return TemplateExpression(sandbox.from_string(template), undefined_to_none=False)  # type: ignore[arg-type]


def nodes_in(tree: nodes.Node) -> list[nodes.Node]:
    return [tree, *tree.find_all(nodes.Node)]
