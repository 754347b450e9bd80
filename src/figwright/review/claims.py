"""Every claim that a project makes, as it is written, and what it rests on."""

import re
from collections.abc import Collection
from typing import NamedTuple

from figwright.pages.scripts import Gap, Script, Style, script_of
from figwright.project.essays import Essay
from figwright.project.experiments import Experiment
from figwright.project.passage import Passage
from figwright.project.problems import Place
from figwright.project.project import Project

_BINDING = re.compile(r"set\b(.*?)=|for\b(.*?)\bin\b")
_WORDS = re.compile(r"""claim\(\s*(["'])(.*?)\1\s*,""", re.DOTALL)


class Stated(NamedTuple):
    subject: str
    """An experiment's id, or an essay's file."""
    place: Place
    check_place: Place
    """Where an error in evaluating it is reported."""
    says: str
    wording: str
    """All that decides its verdict."""
    rests_on: frozenset[str]
    own_draw: bool


def claims_of_experiment(project: Project, experiment: Experiment) -> list[Stated]:
    id, stated = experiment.id, []
    for claim in experiment.claims:
        says, check = _one_line(claim.says.text), _one_line(claim.check.text)
        wording = f"{says} ({'refuses' if claim.refused else 'checks'} {check})"
        wording += ", of its own draw only" if claim.own_draw else ""
        stated.append(
            Stated(id, claim.place, claim.check.place, says, wording, frozenset([id]), claim.own_draw)
        )
    in_caption = _claims_in(project, id, experiment.caption, "caption")
    return stated + [claim._replace(rests_on=frozenset([id])) for claim in in_caption]


def claims_of_essay(project: Project, essay: Essay) -> list[Stated]:
    return _claims_in(project, essay.body.place.file, essay.body, "essay")


def _claims_in(project: Project, subject: str, passage: Passage, style: Style) -> list[Stated]:
    if "claim" not in passage.text:
        return []
    script, stated = script_of(passage, style, project.memo), []
    for gap in script["gaps"]:
        if "claim" in gap["names"]:
            place, source = passage.locate(gap["written"], gap["line"]), _one_line(gap["source"])
            says = words[2] if (words := _WORDS.search(source)) else source
            rests_on = _experiments_behind(gap, script, project.experiments)
            own_draw = bool(re.search(r"\bown_draw\s*=\s*[Tt]rue\b", source))
            stated.append(Stated(subject, place, place, says, source, rests_on, own_draw))
    return stated


def _experiments_behind(gap: Gap, script: Script, ids: Collection[str]) -> frozenset[str]:
    """Those that the gap names, itself or through any `set` or `for`."""
    bindings = [
        (set(re.findall(r"\w+", bound[1] or bound[2] or "")), each["names"])
        for each in script["gaps"]
        if each["is_statement"] and (bound := _BINDING.match(each["source"]))
    ]
    names = set(gap["names"])
    while more := {name for targets, used in bindings if targets & names for name in used} - names:
        names |= more
    return frozenset(names.intersection(ids))


def _one_line(text: str) -> str:
    return " ".join(text.split())
