"""What is said about one run: its title, its caption, and the verdicts on its claims."""

from figwright.pages.expressions.claims import Ruling, judge, verdict_on
from figwright.pages.expressions.evaluation import Lookup, evaluate
from figwright.pages.expressions.record_view import View
from figwright.pages.expressions.values import ExpressionError, plain_text
from figwright.pages.filling.filler import Filler, lookup_among
from figwright.pages.markdown.script import Style, script_of
from figwright.project.experiments import Experiment
from figwright.project.memo import Memo
from figwright.project.passage import Passage
from figwright.project.problems import Problems
from figwright.project.records import Records
from figwright.project.runs import Run


class Captioner:
    """Errors go to `problems`. A claim that fails is no error here: it is a verdict."""

    def __init__(
        self, experiment: Experiment, run: Run, records: Records, memo: Memo, problems: Problems
    ) -> None:
        self.experiment, self.run, self.memo, self.problems = experiment, run, memo, problems
        view = View.of(experiment, run, records)
        names = [*view, "settings", "results", "at"]
        self.lookup: Lookup = lookup_among(names, view.attribute, {}, f"{experiment.id} has no result")
        self._in_captions: list[Ruling] = []

    def title(self) -> str:
        return plain_text(self._filled(self.experiment.title, "title"))

    def caption(self) -> str:
        return self._filled(self.experiment.caption, "caption")

    def rulings(self) -> list[Ruling]:
        """Those of the declared claims, then of any `claim(…)` in its other words."""
        rulings, self._in_captions = [], []
        for claim in self.experiment.claims:
            html, check = self._filled(claim.says, "caption"), claim.check.text
            try:
                evaluation = evaluate(check, self.lookup)
                holds = judge(check, self.lookup, evaluation, evaluation.value)
            except ExpressionError as error:
                self.problems.add(claim.check.place, f"{self.run.name}: in {check}: {error}")
                continue
            verdict = verdict_on(
                html, check, evaluation, holds, refused=claim.refused, own_draw=claim.own_draw
            )
            rulings.append(Ruling(self.run.name, claim.place, verdict))
        if "claim" in self.experiment.title.text:
            self.title()
        if "claim" in self.experiment.caption.text:
            self.caption()
        return rulings + self._in_captions

    def _filled(self, passage: Passage, style: Style) -> str:
        filler = Filler(script_of(passage, style, self.memo), passage, self.lookup, self.problems)
        html = filler.fill()
        self._in_captions += [Ruling(self.run.name, place, verdict) for place, verdict in filler.verdicts]
        return html.strip()
