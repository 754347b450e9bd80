"""Filling a script's gaps with values, and checking the claims among them."""

from collections.abc import Collection
from contextlib import suppress
from functools import cache
from html import escape
from typing import Any

from jinja2 import Undefined

from figwright.pages.expressions.allowance import allowance, spend
from figwright.pages.expressions.claims import Verdict, judge, verdict_on
from figwright.pages.expressions.comparisons import defined
from figwright.pages.expressions.evaluation import Evaluation, Lookup, evaluate, explained
from figwright.pages.expressions.filters import FUNCTIONS
from figwright.pages.expressions.record_view import Missing
from figwright.pages.expressions.sandbox import sandbox
from figwright.pages.expressions.values import ExpressionError, Html, as_html, as_text
from figwright.pages.markdown.claim_call import claim_call
from figwright.pages.markdown.script import Gap, Script
from figwright.palette import SERIES
from figwright.project.passage import Passage
from figwright.project.problems import Place, Problems, suggestion

_COST_OF_A_GAP = 20
UNFILLED = "\ufffd"
"""Stands in the output where a gap had no value."""
_program = cache(sandbox.from_string)


def colour(words: Any, role: int | str) -> Html:
    """Words in the colour of a figure's series, by its number or its name."""
    if not isinstance(role, int) and role not in (*SERIES, "muted", "ink"):
        raise ExpressionError(f'there is no colour "{role}". {suggestion(role, SERIES)}')
    name = SERIES[role % len(SERIES)] if isinstance(role, int) else role
    return Html(f'<span style="color: var(--{name})">{as_html(words)}</span>')


def lookup_among(names: Collection[str], find: Lookup, functions: dict[str, Any], unknown: str) -> Lookup:
    """Looks among `names` first, so that a result or an id may be called `log`."""
    functions = FUNCTIONS | {"colour": colour, "claim": _claim_out_of_place} | functions

    def lookup(name: str) -> Any:
        if name in names:
            return find(name)
        if name in functions:
            return functions[name]
        close = suggestion(name, [*names, *functions])
        raise Missing(f'{unknown} "{name}". {close if close.startswith("Did") else suggestion(name, names)}')

    return lookup


class Filler:
    """Errors go to `problems`, and the verdicts of `claim(…)` to `verdicts`, so that all are seen at once."""

    def __init__(self, script: Script, passage: Passage, lookup: Lookup, problems: Problems) -> None:
        self.script, self.passage, self.lookup, self.problems = script, passage, lookup, problems
        self.verdicts: list[tuple[Place, Verdict]] = []
        self._output: list[str] = []
        self._next_gap = 0

    @allowance()
    def fill(self) -> str:
        if self.script["program"]:
            self._run_program()
        else:
            self._stretch(0, len(self.script["gaps"]), {})
        return "".join(self._output)

    def _run_program(self) -> None:
        scope: dict[str, Any] = {"_stretch": self._stretch}
        try:
            for index, gap in enumerate(self.script["gaps"]):
                self._next_gap = index
                for name in gap["names"] if gap["is_statement"] else ():
                    if name not in self.script["bound"]:
                        scope[name] = self.lookup(name)
                    else:
                        # It may still be read before it is set, as in `set fit = fit.border`.
                        with suppress(Missing):
                            scope[name] = self.lookup(name)
            _program(self.script["program"]).render(scope)
        except Exception as error:
            self._refuse(
                self.script["gaps"][min(self._next_gap, len(self.script["gaps"]) - 1)], explained(error)
            )

    def _stretch(self, first: int, last: int, local: dict[str, Any]) -> None:
        """These pieces, and the gaps between them."""
        for index in range(first, last):
            self._piece(index)
            self._gap(index, local)
        self._piece(last)

    def _piece(self, index: int) -> None:
        self._next_gap = index
        if self.script["program"]:
            spend(_COST_OF_A_GAP + len(self.script["pieces"][index]) // 10)
        self._output.append(self.script["pieces"][index])

    def _gap(self, index: int, local: dict[str, Any]) -> None:
        if not (gap := self.script["gaps"][index])["source"]:
            return
        claimed: list[tuple[str, Any, bool]] = []

        def claim(words: Any, holds: Any, *, own_draw: bool = False) -> Html:
            claimed.append((escape(as_text(words)), holds, bool(own_draw)))
            return Html(f'<span class="claim">{as_html(words)}</span>')

        def lookup(name: str) -> Any:
            if name in local and not _is_unset(name, local[name]):
                return defined(local[name])
            return claim if name == "claim" else self.lookup(name)

        try:
            evaluation = evaluate(gap["source"], lookup)
            for words, holds, own_draw in list(claimed):
                judged = judge(gap["source"], lookup, evaluation, holds)
                check = call.check if (call := claim_call(gap["source"])) else gap["source"]
                verdict = verdict_on(words, check, evaluation, judged, refused=False, own_draw=own_draw)
                self.verdicts.append((self.place(gap), verdict))
            self._output.append(_written(gap, evaluation))
        except ExpressionError as error:
            self._refuse(gap, str(error))

    def place(self, gap: Gap) -> Place:
        return self.passage.locate(gap["written"], gap["line"])

    def _refuse(self, gap: Gap, message: str) -> None:
        self._output.append(UNFILLED)
        self.problems.add(self.place(gap), f"in {' '.join(gap['written'].split())}: {message}")


def _is_unset(name: str, value: Any) -> bool:
    """Jinja gives an Undefined for a name that is not set yet, and also for one set to a missing entry."""
    return isinstance(value, Undefined) and value._undefined_name == name


def _claim_out_of_place(*_: object, **__: object) -> None:
    raise ExpressionError('claim() prints its words, so it can stand only between "{{" and "}}"')


def _written(gap: Gap, evaluation: Evaluation) -> str:
    if gap["plain"]:
        return escape(as_text(evaluation.value))
    origin = evaluation.reads[0][0]._replace(label=gap["source"]) if evaluation.reads else None
    return as_html(evaluation.value, origin)
