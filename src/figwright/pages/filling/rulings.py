"""The verdicts of every claim on an experiment, in its declaration and in essays, on any records."""

from collections import defaultdict

from figwright.pages.expressions.claims import Ruling
from figwright.pages.filling.bibliography import references
from figwright.pages.filling.captions import Captioner
from figwright.pages.filling.prose import Prose
from figwright.pages.markdown.script import experiments_in
from figwright.project.essays import Essay
from figwright.project.experiments import Experiment
from figwright.project.problems import Place, Problems
from figwright.project.project import Project
from figwright.project.records import Records
from figwright.project.runs import Run
from figwright.records.record import Record


def experiment_rulings(
    project: Project,
    experiment: Experiment,
    records: Records,
    problems: Problems,
    runs: list[Run] | None = None,
) -> list[Ruling]:
    rulings = []
    for run in runs or experiment.runs:
        with problems.gathered():
            rulings += Captioner(experiment, run, records, project.memo, problems).rulings()
    return rulings


def essay_rulings(project: Project, essay: Essay, records: Records, problems: Problems) -> list[Ruling]:
    if "claim" not in essay.body.text:
        return []
    prose = Prose(essay, project, records, references(project), problems)
    return [Ruling(essay.name, place, verdict) for place, verdict in prose.verdicts]


class _Watched(Records):
    def __init__(self, project: Project) -> None:
        super().__init__(project.files)
        self.wanted: set[str] = set()

    def __getitem__(self, run: Run) -> Record:
        self.wanted.add(run.name)
        return super().__getitem__(run)


def readers(project: Project, experiment: Experiment) -> dict[str, list[Run]]:
    """For each run's name, the runs whose claims read its record: itself, and those that pick it by `at`."""
    found, records = defaultdict(list), _Watched(project)
    for run in experiment.runs:
        records.wanted.clear()
        experiment_rulings(project, experiment, records, Problems(), [run])
        for name in records.wanted:
            found[name].append(run)
    return found


def verdicts(
    project: Project, experiment: Experiment, runs: list[Run], records: Records
) -> list[tuple[str, Place, bool]]:
    """Which claims come out as declared. One that cannot be evaluated is left out, which tells as well."""
    ignored = Problems()
    rulings = experiment_rulings(project, experiment, records, ignored, runs)
    for essay in project.essays.values():
        with ignored.gathered():
            if any(used is experiment for used in experiments_in(essay, project)):
                rulings += essay_rulings(project, essay, records, ignored)
    return [(subject, place, verdict["as_declared"]) for subject, place, verdict in rulings]
