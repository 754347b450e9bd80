"""An essay's body as a layout needs it: the filled text, and what it shows, cites and claims."""

import re
from typing import TypedDict

from figwright.pages.expressions.claims import Verdict, finding
from figwright.pages.expressions.values import plain_text
from figwright.pages.filling.bibliography import Reference
from figwright.pages.filling.prose import Prose
from figwright.pages.markdown.script import experiments_in
from figwright.project.essays import Essay
from figwright.project.problems import Problems
from figwright.project.project import Project
from figwright.project.records import Records

_WORDS_A_MINUTE = 200
_FIGURES_A_MINUTE = 4


class Body(TypedDict):
    html: str
    figures: list[str]
    """The run that each figure shows first."""
    experiments: list[str]
    claims: list[Verdict]
    references: list[Reference]
    contents: list[tuple[str, str]]
    """The id and the HTML of each section's heading."""
    anchors: list[str]
    minutes: int


def body(essay: Essay, project: Project, records: Records, references: dict[str, Reference]) -> Body:
    """Fails if one of the essay's claims does."""
    problems = Problems()
    prose = Prose(essay, project, records, references, problems)
    problems += [
        finding(place, "", verdict) for place, verdict in prose.verdicts if not verdict["as_declared"]
    ]
    figure_anchors = [f"figure-{number + 1}" for number in range(len(prose.figures))]
    words = len(plain_text(prose.html).split())
    made = Body(
        html=prose.html,
        figures=prose.figures,
        experiments=[experiment.id for experiment in experiments_in(essay, project)],
        claims=[verdict for _, verdict in prose.verdicts],
        references=[references[key] for key in prose.cited],
        contents=[
            (id, re.sub(r"</?a\b[^>]*>", "", html))
            for id, html in re.findall(r'<h2 id="([^"]*)">(.*?)</h2>', prose.html)
        ],
        anchors=re.findall(r'<[^<>]* id="([^"]*)"', prose.html) + figure_anchors,
        minutes=max(1, round(words / _WORDS_A_MINUTE + len(prose.figures) / _FIGURES_A_MINUTE)),
    )
    problems.stop_if_any(made)
    return made
