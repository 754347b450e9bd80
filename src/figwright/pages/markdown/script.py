"""A passage compiled to HTML with gaps. The gaps are filled from records, with no Markdown to parse again."""

import re
from typing import Literal, TypedDict

from figwright.project.essays import Essay
from figwright.project.experiments import Experiment
from figwright.project.memo import Memo
from figwright.project.passage import Passage
from figwright.project.project import Project
lazy from figwright.pages.markdown.compiler import compile_passage

Style = Literal["essay", "caption", "title"]
VALUE_IN_MATH = re.compile(r"\\val\{((?:[^{}]|\{[^{}]*\})*)\}")


class Gap(TypedDict):
    source: str
    """An expression, or a statement such as `for x in xs`. If empty, the gap is left so."""
    is_statement: bool
    plain: bool
    """Only text fits here: the gap is in a link, a heading, a formula or an attribute."""
    names: list[str]
    written: str
    line: int


class Script(TypedDict):
    pieces: list[str]
    """The HTML around the gaps: one piece more than there are gaps."""
    gaps: list[Gap]
    program: str
    """The Jinja template that runs the statements. Empty if there are none."""
    bound: list[str]
    """The names that the statements set."""
    links: list[tuple[str, int, tuple[str, ...]]]
    """Relative links and images as they were written, with their lines and the fields of their `Link`."""
    typed: list[tuple[str, int]]
    """Decimal numbers that were typed, not computed."""


def script_of(passage: Passage, style: Style, memo: Memo) -> Script:
    return memo.recall(("script", style, passage.text), lambda: compile_passage(passage, style))


def experiments_in(essay: Essay, project: Project) -> list[Experiment]:
    """In the order in which the essay first names them."""
    script = script_of(essay.body, "essay", project.memo)
    names = dict.fromkeys(name for gap in script["gaps"] for name in gap["names"])
    return [project.experiments[name] for name in names if name in project.experiments]
