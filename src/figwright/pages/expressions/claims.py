"""Judging an evaluated expression as a claim, and reporting one that fails."""

from functools import cache
from typing import Any, NamedTuple, TypedDict

from jinja2 import nodes
from jinja2.environment import TemplateExpression

from figwright.pages.expressions.comparisons import brief, defined, holds_nan
from figwright.pages.expressions.evaluation import Evaluation, Lookup, as_function, compiled, nodes_in, parse
from figwright.pages.expressions.record_view import Missing
from figwright.pages.expressions.values import ExpressionError, plain_text
from figwright.project.problems import Place, Problem, Status


class Verdict(TypedDict):
    says: str
    html: str
    """What it says, for a page."""
    check: str
    values: str
    inputs: str
    refused: bool
    own_draw: bool
    as_declared: bool
    """A claim came out true, or a refusal false."""


class Ruling(NamedTuple):
    subject: str
    """The run that it was checked at, or the essay's name."""
    place: Place
    verdict: Verdict


def judge(source: str, lookup: Lookup, evaluation: Evaluation, verdict: Any) -> bool:
    """The verdict of an evaluated claim, if it can be trusted."""
    scope = {name: lookup(name) for name in compiled(source)[0]}
    for label, value in [*((origin.label, value) for origin, value in evaluation.reads), *scope.items()]:
        if holds_nan(value):
            raise ExpressionError(f"{label} holds NaN, so nothing can be claimed of it")
    if not isinstance(defined(verdict), bool):
        raise ExpressionError(
            f"a claim must come out true or false, not {brief(verdict)}. Compare it with something."
        )
    for reference in _skippable_references(source):
        try:
            reference(scope)
        except Missing:
            raise
        except Exception:
            continue  # As in `x is none or x.y > 0`, where the first half guards the second.
    return verdict


def verdict_on(
    html: str, check: str, evaluation: Evaluation, holds: bool, *, refused: bool, own_draw: bool
) -> Verdict:
    return Verdict(
        says=plain_text(html),
        html=html,
        check=" ".join(check.split()),
        values=evaluation.values,
        inputs=evaluation.inputs,
        refused=refused,
        own_draw=own_draw,
        as_declared=holds != refused,
    )


def finding(place: Place, subject: str, verdict: Verdict) -> Problem:
    headline = "this refused claim now holds" if verdict["refused"] else "this claim no longer holds"
    lines = [f"{subject}{headline}", verdict["says"], f"{verdict['check']}      {verdict['values']}"]
    if verdict["inputs"] not in ("", verdict["values"]):
        lines.append(f"where {verdict['inputs']}")
    return Problem(place, "\n    ".join(lines), Status.FINDING)


@cache
def _skippable_references(source: str) -> list[TemplateExpression]:
    """Each `a.b` in an expression that may stop early."""
    tree = parse(source)
    stops_early = nodes.And | nodes.Or | nodes.CondExpr
    if not any(isinstance(node, stops_early) for node in nodes_in(tree)):
        return []
    references = [node for node in nodes_in(tree) if isinstance(node, nodes.Getattr | nodes.Getitem)]
    return [as_function(node) for node in references if not any(node is outer.node for outer in references)]
