"""Trying an experiment at other settings, and exporting its figure. Nothing in the project is written."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from figwright.build.executor import Executor
from figwright.build.jobs import JobFailure
from figwright.build.workspace import Workspace
from figwright.project import yaml_reader
from figwright.project.experiments import Experiment
from figwright.project.files import replace_files
from figwright.project.problems import Failure, Problems, bad_input
from figwright.project.records import Records
from figwright.project.runs import Run, with_settings
from figwright.records.record import RECORD, Record


def read_changes(assignments: tuple[str, ...]) -> dict[str, Any]:
    """Values by dotted path, from texts such as `target.rank=3`. A value is YAML."""
    changes, problems = {}, Problems()
    for assignment in assignments:
        path, equals, text = assignment.partition("=")
        if not (path.strip() and equals):
            raise bad_input(None, f'--set takes name=value, as in "--set rank=3", and not "{assignment}"')
        changes[path.strip()] = yaml_reader.parse(text, f"--set {path}", problems).plain()
    problems.stop_if_any()
    return changes


class Trial(Records):
    """The records of an experiment with some settings changed. Each is measured when it is first wanted."""

    def __init__(
        self, workspace: Workspace, executor: Executor, experiment: Experiment, changes: dict[str, Any]
    ) -> None:
        self._bench = _Bench(workspace, executor, experiment)
        self._measured: dict[str, Record] = {}
        runs = [self._changed(run, changes) for run in experiment.runs]
        self.experiment = replace(experiment, runs=runs)

    def __getitem__(self, run: Run) -> Record:
        if run.name not in self._measured:
            [faults] = self._bench.call("validate", run, [run.settings])
            problems = Problems()
            for fault in faults:
                problems.add(None, f"{run.name}: {fault.message}")
            problems.stop_if_any()
            self._measured[run.name] = Record.from_bytes(self._bench.call("measure", run).files[RECORD])
        return self._measured[run.name]

    def _changed(self, run: Run, changes: dict[str, Any]) -> Run:
        try:
            return replace(run, settings=with_settings(run.settings, changes | run.varied))
        except ValueError as error:
            raise bad_input(None, str(error)) from None


def export(
    workspace: Workspace, executor: Executor, experiment: Experiment, record: Record, file: Path
) -> None:
    run = experiment.runs[0]
    if not workspace.planner.work(experiment, run).drawing:
        raise bad_input(
            experiment.place, f"{experiment.id} has no figure, since its kind has no draw function"
        )
    content = _Bench(workspace, executor, experiment).call("export", run, record.to_bytes(), file.suffix)
    replace_files({file: content})


class _Bench:
    """Runs one task at a time on an experiment's kind."""

    def __init__(self, workspace: Workspace, executor: Executor, experiment: Experiment) -> None:
        self._planner, self._executor, self._experiment = workspace.planner, executor, experiment

    def call(self, task: str, run: Run, *arguments: object) -> Any:
        job = self._planner.job(self._planner.work(self._experiment, run))
        try:
            return self._executor.submit(task, job, *arguments).result()
        except JobFailure as failure:
            raise Failure(failure.problem(self._experiment.place, run.name)) from None
