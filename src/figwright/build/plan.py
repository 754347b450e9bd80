"""What is out of date, and why."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from figwright.build.fingerprints import Fingerprint, Fingerprints
from figwright.build.inputs import Inputs, strings_in
from figwright.build.lock import Entry, Lock, Step
from figwright.project.experiments import Experiment
from figwright.project.files import ABSENT, digest_of, file_digest
from figwright.project.problems import Problems
from figwright.project.project import Project
from figwright.project.runs import Run
from figwright.records.record import RECORD, WIDTHS
lazy from figwright.build.jobs import Job


class Needs(NamedTuple):
    """What a step depends on, as far as that is known before it runs."""

    fingerprint: Fingerprint
    inputs: dict[str, str]


@dataclass
class Work:
    experiment: Experiment
    run: Run
    measuring: Needs
    drawing: Needs | None
    entry: Entry | None = None
    """The lock's entry that comes closest."""
    why_measure: str | None = "never measured"
    why_draw: str | None = None
    same_declaration: bool = False
    """The stored record is as the lock remembers it, and is of this kind, seed and settings."""
    same_data: bool = False
    same_attachments: bool = False

    @property
    def why(self) -> str | None:
        return self.why_measure or self.why_draw

    @property
    def settings(self) -> str:
        # Deeper down, order counts: it is the order of cases in a figure.
        return digest_of(sorted(self.run.settings.items()))


class Planner:
    def __init__(self, root: Path, project: Project, lock: Lock) -> None:
        self._root, self._project, self._lock = root, project, lock
        self._fingerprints = Fingerprints(root, project.memo)
        self._inputs = Inputs(root)

    def plan(self, experiments: Iterable[Experiment], problems: Problems) -> list[Work]:
        """One piece of work for each run, up to date or not."""
        plan = []
        for experiment in experiments:
            with problems.gathered():
                plan += [self.work(experiment, run) for run in experiment.runs]
        return plan

    def work(self, experiment: Experiment, run: Run) -> Work:
        measuring = self._fingerprints.measuring(experiment.kind)
        drawing = self._fingerprints.drawing(experiment.kind)
        named = self._inputs.named_by(measuring.strings | frozenset(strings_in(run.settings)))
        needs = (
            Needs(measuring, named | self._inputs.listed(experiment.inputs)),
            Needs(drawing, self._inputs.named_by(drawing.strings)) if drawing else None,
        )
        candidates = [
            self._judged(Work(experiment, run, *needs), entry)
            for entry in self._lock.entries.get(run.name, [])
        ]
        return min(
            reversed(candidates),
            key=lambda work: (
                bool(work.why_measure),
                not work.same_declaration,
                not work.same_data,
                bool(work.why_draw),
            ),
            default=Work(experiment, run, *needs),
        )

    def job(self, work: Work) -> Job:
        experiment, steps = work.experiment, [*filter(None, (work.measuring, work.drawing))]
        return Job(
            root=self._root,
            kind=experiment.kind.name,
            built_in=experiment.kind.built_in,
            seed=experiment.seed,
            settings=work.run.settings,
            datasets=self._project.config.datasets,
            code=digest_of([(needs.fingerprint.code, needs.inputs) for needs in steps]),
            time_limit=experiment.time_limit,
            libraries={name: found for needs in steps for name, found in needs.fingerprint.libraries.items()},
            inputs=tuple(name for needs in steps for name in needs.inputs),
        )

    def _judged(self, work: Work, entry: Entry) -> Work:
        declaration = next(self._declaration_changes(work, entry), None)
        data = next(self._data_changes(work.measuring, entry.measure), None)
        attachment = next(
            self._output_changes(work.run, entry, entry.outputs.keys() - {RECORD, *WIDTHS}), None
        )
        work.entry, work.same_declaration, work.same_data = entry, not declaration, not data
        work.same_attachments = not attachment
        work.why_measure = (
            declaration or data or attachment or next(_code_changes(work.measuring, entry.measure), None)
        )
        work.why_draw = next(self._drawing_changes(work, entry), None)
        return work

    def _declaration_changes(self, work: Work, entry: Entry) -> Iterator[str]:
        if entry.kind != work.experiment.kind.name:
            yield "its kind changed"
        if entry.settings != work.settings:
            yield "its settings changed"
        if entry.seed != work.experiment.seed:
            yield "its seed changed"
        yield from self._output_changes(work.run, entry, {RECORD})

    def _data_changes(self, needs: Needs, step: Step) -> Iterator[str]:
        for name in sorted((needs.inputs.keys() | step.inputs.keys()) - set(step.written)):
            if needs.inputs.get(name) != step.inputs.get(name):
                yield f"{name} changed"
        for name, remembered in step.opened.items():
            if self._inputs.digest(name) != remembered:
                yield f"{name} changed"
        for name, remembered in step.datasets.items():
            if getattr(self._project.config.datasets.get(name), "sha256", None) != remembered:
                yield f'the data set "{name}" changed'

    def _drawing_changes(self, work: Work, entry: Entry) -> Iterator[str]:
        if not work.drawing:
            if entry.outputs.keys() & WIDTHS:
                yield "its kind no longer draws"
        elif not entry.draw:
            yield "its record is not drawn yet"
        else:
            yield from _code_changes(work.drawing, entry.draw, "its drawing code")
            yield from self._data_changes(work.drawing, entry.draw)
            yield from self._output_changes(work.run, entry, set(WIDTHS))

    def _output_changes(self, run: Run, entry: Entry, names: set[str]) -> Iterator[str]:
        for name in sorted(names):
            if (found := file_digest(f"{self._root}/{run.file(name)}")) != entry.outputs.get(name):
                yield f"{name} is missing" if found == ABSENT else f"{name} was edited"


def _code_changes(needs: Needs, step: Step, code: str = "its code") -> Iterator[str]:
    if needs.fingerprint.code != step.code:
        yield f"{code} changed"
    for name in sorted(needs.fingerprint.libraries.keys() | step.libraries.keys()):
        old, new = (versions.get(name, "none") for versions in (step.libraries, needs.fingerprint.libraries))
        if old != new:
            yield f"{name} changed from {old} to {new}"
