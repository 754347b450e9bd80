"""Every claim that a project makes, as it is written, and what it rests on."""

import re
from typing import NamedTuple

from figwright.pages.markdown.claim_call import claim_call
from figwright.pages.markdown.script import Gap, Style, script_of
from figwright.project.essays import Essay
from figwright.project.experiments import Experiment
from figwright.project.passage import Passage
from figwright.project.problems import Place, Problems
from figwright.project.project import Project

_BINDING = re.compile(r"set\b(.*?)=|for\b(.*?)\bin\b")
_OWN_DRAW = ", own_draw=true"
_DEEPER = {"endif": 1, "endfor": 1, "if": -1, "for": -1}


class Stated(NamedTuple):
    subject: str
    """An experiment's id, or an essay's file."""
    place: Place
    check_place: Place
    """Where an error in evaluating it is reported."""
    says: str
    check: str
    """With whatever else decides its verdict."""
    given: tuple[str, ...]
    """The `set` and `for` statements that its check draws on."""
    rests_on: frozenset[str]
    own_draw: bool
    refused: bool = False


def _claims_of_experiment(project: Project, experiment: Experiment) -> list[Stated]:
    id, stated = experiment.id, []
    for claim in experiment.claims:
        says, check = _one_line(claim.says.text), _one_line(claim.check.text)
        check = f"{'refused: ' if claim.refused else ''}{check}{_OWN_DRAW if claim.own_draw else ''}"
        stated.append(
            Stated(
                id,
                claim.place,
                claim.check.place,
                says,
                check,
                (),
                frozenset([id]),
                claim.own_draw,
                claim.refused,
            )
        )
    in_caption = _claims_in(project, id, experiment.caption, "caption")
    return stated + [claim._replace(rests_on=frozenset([id])) for claim in in_caption]


def _claims_of_essay(project: Project, essay: Essay) -> list[Stated]:
    return _claims_in(project, essay.body.place.file, essay.body, "essay")


def claims_by_subject(project: Project, problems: Problems) -> dict[str, list[Stated]]:
    """A subject whose text cannot be compiled is left out."""
    found = {}
    for id, experiment in project.experiments.items():
        with problems.gathered():
            found[id] = _claims_of_experiment(project, experiment)
    for essay in project.essays.values():
        with problems.gathered():
            found[essay.body.place.file] = _claims_of_essay(project, essay)
    return found


def _claims_in(project: Project, subject: str, passage: Passage, style: Style) -> list[Stated]:
    if "claim" not in passage.text:
        return []
    script, stated = script_of(passage, style, project.memo), []
    for index, gap in enumerate(script["gaps"]):
        if "claim" in gap["names"]:
            place, source = passage.locate(gap["written"], gap["line"]), _one_line(gap["source"])
            own_draw = bool(re.search(r"\bown_draw\s*=\s*[Tt]rue\b", source))
            call = claim_call(source)
            says, check = call or (source, source)
            check += _OWN_DRAW if call and own_draw else ""
            behind = _statements_behind(gap, script["gaps"][:index])
            names = {name for each in (gap, *behind) for name in each["names"]}
            given = tuple(_one_line(each["source"]) for each in behind)
            rests_on = frozenset(names & project.experiments.keys())
            stated.append(Stated(subject, place, place, says, check, given, rests_on, own_draw))
    return stated


def _statements_behind(gap: Gap, earlier: list[Gap]) -> list[Gap]:
    """Each `set` or `for` that binds a name which the gap uses, or which one of those uses."""
    names, behind, depth = set(gap["names"]), [], 0
    for statement in reversed([each for each in earlier if each["is_statement"]]):
        bound = _BINDING.match(statement["source"])
        if bound and (targets := names.intersection(re.findall(r"\w+", bound[1] or bound[2] or ""))):
            # One in a closed block may not have run, so an earlier binding still counts.
            names = (names if depth else names - targets).union(statement["names"])
            behind.append(statement)
        depth = max(0, depth + _DEEPER.get(statement["source"].partition(" ")[0], 0))
    return behind[::-1]


def _one_line(text: str) -> str:
    return " ".join(text.split())
