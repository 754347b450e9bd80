"""Every exhibit and essay of a project, filled in only if its words or its numbers have changed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from figwright.pages.filling.bibliography import references
from figwright.pages.markdown.script import experiments_in
from figwright.project.essays import Essay
from figwright.project.experiments import Experiment
from figwright.project.problems import FailedClaims, Problems
from figwright.project.project import Project
from figwright.project.records import Records
from figwright.records.record import RECORD
lazy from figwright.pages.filling.body import Body, body
lazy from figwright.pages.filling.exhibit import Exhibit, exhibit

Outputs = dict[str, dict[str, str]]
"""For each run, the digests of its files by name."""


class Contents:
    """Fails if a caption or an essay names what does not exist. Without `findings`, so does a false claim."""

    def __init__(
        self, project: Project, records: Records, outputs: Outputs, findings: Problems | None
    ) -> None:
        self._project, self._records, self._outputs, self._findings = project, records, outputs, findings
        self._references = references(project)
        self.exhibits: dict[str, Exhibit] = {}
        self.bodies: dict[str, Body] = {}
        problems = Problems()
        for id, experiment in project.experiments.items():
            with problems.gathered():
                question = ("exhibit", _words(experiment), self._numbers(experiment))
                self.exhibits[id] = self._recall(question, partial(self._exhibit, experiment))
        for name, essay in project.essays.items():
            with problems.gathered():
                self.bodies[name] = self._recall(self._question(essay), partial(self._body, essay))
        problems.stop_if_any()

    def _recall(self, question: tuple[object, ...], fill: Callable[[], Any]) -> Any:
        try:
            return self._project.memo.recall(question, fill)
        except FailedClaims as failure:
            if self._findings is None:
                raise
            self._findings += failure.problems
            return failure.made

    def _question(self, essay: Essay) -> tuple[object, ...]:
        numbers = [*map(self._numbers, experiments_in(essay, self._project))]
        text, keys = essay.body.text, list(self._references)
        cited = self._project.memo.recall(("cited", text, keys), lambda: [key for key in keys if key in text])
        return "body", text, numbers, [self._references[key] for key in cited]

    def _numbers(self, experiment: Experiment) -> object:
        return experiment.vary, [(run.name, self._outputs[run.name][RECORD]) for run in experiment.runs]

    def _exhibit(self, experiment: Experiment) -> Exhibit:
        return exhibit(experiment, self._records, self._project.memo)

    def _body(self, essay: Essay) -> Body:
        return body(essay, self._project, self._records, self._references)


def _words(experiment: Experiment) -> object:
    claims = [(each.says.text, each.check.text, each.refused, each.own_draw) for each in experiment.claims]
    return experiment.title.text, experiment.caption.text, claims
