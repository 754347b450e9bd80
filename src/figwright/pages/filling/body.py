"""An essay's body, remembered for as long as its text and its numbers stay the same."""

import re
from html import escape
from typing import Any, TypedDict

from figwright.pages.expressions.values import plain_text
from figwright.pages.filling.bibliography import Reference
from figwright.pages.filling.exhibit import Outputs
from figwright.pages.markdown.script import script_of
from figwright.project.essays import Essay
from figwright.project.experiments import Experiment
from figwright.project.problems import Problems
from figwright.project.project import Project
from figwright.project.records import Records
from figwright.records.record import RECORD

_WORDS_A_MINUTE = 200


class Body(TypedDict):
    html: str
    figures: list[str]
    """The run that each figure shows first."""
    experiments: list[str]
    claims: list[dict[str, Any]]
    references: list[Reference]
    contents: list[tuple[str, str]]
    """The id and the HTML of each section's heading."""
    anchors: list[str]
    minutes: int


def experiments_in(essay: Essay, project: Project) -> list[Experiment]:
    """In the order in which the essay first names them."""
    script = script_of(essay.body, "essay", project.memo)
    names = dict.fromkeys(name for gap in script["gaps"] for name in gap["names"])
    return [project.experiments[name] for name in names if name in project.experiments]


def body(
    essay: Essay, project: Project, records: Records, outputs: Outputs, references: dict[str, Reference]
) -> Body:
    """Fails if one of the essay's claims does."""
    used = experiments_in(essay, project)
    numbers = [(each.vary, [(run.name, outputs[run.name][RECORD]) for run in each.runs]) for each in used]
    citable = [reference for key, reference in references.items() if key in essay.body.text]
    question = ("body", essay.body.text, numbers, citable)
    return project.memo.recall(question, lambda: _body(essay, project, records, references, used))


def _body(
    essay: Essay, project: Project, records: Records, references: dict[str, Reference], used: list[Experiment]
) -> Body:
    from figwright.pages.expressions.claims import finding
    from figwright.pages.filling.prose import Prose

    problems = Problems()
    prose = Prose(essay, project, records, references, problems)
    problems += [
        finding(place, "", verdict) for place, verdict in prose.verdicts if not verdict["as_declared"]
    ]
    figure_anchors = [f"figure-{number + 1}" for number in range(len(prose.figures))]
    made = Body(
        html=prose.html,
        figures=prose.figures,
        experiments=[experiment.id for experiment in used],
        claims=[{**verdict, "html": escape(verdict["says"])} for _, verdict in prose.verdicts],
        references=[references[key] for key in prose.cited],
        contents=[
            (id, re.sub(r"</?a\b[^>]*>", "", html))
            for id, html in re.findall(r'<h2 id="([^"]*)">(.*?)</h2>', prose.html)
        ],
        anchors=re.findall(r'<[^<>]* id="([^"]*)"', prose.html) + figure_anchors,
        minutes=max(1, round(len(plain_text(prose.html).split()) / _WORDS_A_MINUTE + len(prose.figures) / 4)),
    )
    problems.stop_if_any(made)
    return made
