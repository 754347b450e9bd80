"""The verdicts of every claim on an experiment, in its declaration and in essays, on any records."""

from typing import NamedTuple

from figwright.pages.bibliography import references
from figwright.pages.bodies import experiments_in
from figwright.pages.captions import Captioner
from figwright.pages.filling import Verdict
from figwright.pages.prose import Prose
from figwright.project.essays import Essay
from figwright.project.experiments import Experiment
from figwright.project.problems import Place, Problems
from figwright.project.project import Project
from figwright.project.records import Records


class Ruling(NamedTuple):
    subject: str
    """The run that it was checked at, or the essay's name."""
    place: Place
    verdict: Verdict


def experiment_rulings(
    project: Project, experiment: Experiment, records: Records, problems: Problems
) -> list[Ruling]:
    rulings = []
    for run in experiment.runs:
        with problems.gathered():
            judged = Captioner(experiment, run, records, project.memo, problems).verdicts()
            rulings += [Ruling(run.name, place, verdict) for place, verdict, _ in judged]
    return rulings


def essay_rulings(project: Project, essay: Essay, records: Records, problems: Problems) -> list[Ruling]:
    if "claim" not in essay.body.text:
        return []
    prose = Prose(essay, project, records, references(project), problems)
    return [Ruling(essay.name, place, verdict) for place, verdict in prose.verdicts]


def verdicts(project: Project, experiment: Experiment, records: Records) -> list[tuple[str, Place, bool]]:
    """Which claims come out as declared. One that cannot be evaluated is left out, which tells as well."""
    ignored = Problems()
    rulings = experiment_rulings(project, experiment, records, ignored)
    for essay in project.essays.values():
        with ignored.gathered():
            if any(used is experiment for used in experiments_in(essay, project)):
                rulings += essay_rulings(project, essay, records, ignored)
    return [(subject, place, verdict["as_declared"]) for subject, place, verdict in rulings]
