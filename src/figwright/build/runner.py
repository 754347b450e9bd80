"""Measuring and drawing what is out of date, and storing each step as it finishes."""

import os
import queue
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from figwright.build.executor import Executor
from figwright.build.inputs import strings_in
from figwright.build.jobs import JobFailure, Made, Seen
from figwright.build.lock import Entry, Step
from figwright.build.plan import Needs, Work
from figwright.build.workspace import Outcome, Workspace
from figwright.pages.filling.rulings import readers, verdicts
from figwright.project.files import digest, file_digest, replace_files
from figwright.project.problems import Problems
from figwright.project.records import Records
from figwright.project.runs import Run
from figwright.records.record import RECORD, WIDTHS, Record
from figwright.records.tolerance import same_results

Then = Callable[[Work, Made], None]


class Runner:
    def __init__(self, workspace: Workspace, executor: Executor) -> None:
        self.workspace, self.executor = workspace, executor
        self.outcome, self.problems = Outcome(), Problems()
        self._finished: queue.SimpleQueue[tuple[Work, Future[Any], Then]] = queue.SimpleQueue()
        self._pending = 0
        self._readers: dict[str, dict[str, list[Run]]] = {}

    def run(self, stale: list[Work]) -> Outcome:
        """One failure stops no other run. They are all raised at the end."""
        for work in sorted(stale, key=lambda work: not work.experiment.slow):
            if work.why_measure:
                self._submit("measure", work, self._measured)
            else:
                self._draw(work)
        while self._pending:
            self.workspace.progress.count(len(stale) - self._pending, len(stale))
            work, future, then = self._finished.get()
            self._pending -= 1
            try:
                then(work, future.result())
            except JobFailure as failure:
                self._failed(work, failure)
        self.problems.sort()
        self.problems.stop_if_any()
        return Outcome(sorted(self.outcome.measured), sorted(self.outcome.drawn), self.outcome.unmeasured)

    def _submit(self, task: str, work: Work, then: Then, *arguments: object) -> None:
        self._pending += 1
        future = self.executor.submit(task, self.workspace.planner.job(work), *arguments)
        future.add_done_callback(lambda _: self._finished.put((work, future, then)))

    def _measured(self, work: Work, made: Made) -> None:
        files, old = made.files, work.entry
        kept = self._keeps_record(work, files[RECORD])
        if kept:
            files = {name: content for name, content in files.items() if name != RECORD}
        carried = {RECORD, *WIDTHS} if kept else set(WIDTHS)
        entry = Entry(
            run=work.run.name,
            kind=work.experiment.kind.name,
            seed=work.experiment.seed,
            settings=work.settings,
            measure=_step(work.measuring, made.seen, work),
            draw=old.draw if old and kept else None,
            outputs={name: found for name, found in old.outputs.items() if name in carried} if old else {},
        )
        self._store(work, entry, files)
        self.outcome.measured.append(work.run.name)
        self.workspace.progress.note(
            f"measured {work.run.name}: {work.why_measure}{'; same numbers' if kept else ''}"
        )
        if work.why_draw or (work.drawing and not kept):
            self._draw(work)

    def _keeps_record(self, work: Work, content: bytes) -> bool:
        """The keep rule: a rerun that only rounds differently leaves the record as it is."""
        if not work.same_declaration:
            return False
        if content == (stored := self._stored(work)):
            return True
        old, new = Record.from_bytes(stored), Record.from_bytes(content)
        if not (work.same_data and repr(old.settings) == repr(new.settings) and same_results(old, new)):
            return False
        project, experiment = self.workspace.project, work.experiment
        if experiment.id not in self._readers:
            self._readers[experiment.id] = readers(project, experiment)
        runs = self._readers[experiment.id][work.run.name]
        before, after = (
            verdicts(project, experiment, runs, Records(project.files, {work.run.name: record}))
            for record in (old, new)
        )
        return before == after

    def _draw(self, work: Work) -> None:
        assert work.entry
        if work.drawing:
            self._submit("draw", work, self._drawn, self._stored(work))
        else:
            outputs = {name: found for name, found in work.entry.outputs.items() if name not in WIDTHS}
            self._store(work, replace(work.entry, draw=None, outputs=outputs), {})

    def _drawn(self, work: Work, made: Made) -> None:
        assert work.entry and work.drawing
        self._store(work, replace(work.entry, draw=_step(work.drawing, made.seen, work)), made.files)
        self.outcome.drawn.append(work.run.name)
        if not work.why_measure:
            self.workspace.progress.note(f"drew {work.run.name}: {work.why_draw}")

    def _failed(self, work: Work, failure: JobFailure) -> None:
        if failure.data_unavailable and work.same_declaration and work.same_attachments:
            self.outcome.unmeasured.add(work.run.name)
            self.workspace.progress.note(
                f"{work.run.name} was not measured again, and its record stands: {failure.message}"
            )
            if work.why_draw:
                self._draw(work)
        else:
            self.problems.append(failure.problem(work.experiment.place, work.run.name))

    def _stored(self, work: Work) -> bytes:
        return (self.workspace.root / work.run.file(RECORD)).read_bytes()

    def _store(self, work: Work, entry: Entry, files: dict[str, bytes]) -> None:
        folder = self.workspace.root / work.run.file("")
        digests = {name: digest(content) for name, content in files.items()}
        replace_files(
            {folder / name: files[name] for name in files if file_digest(folder / name) != digests[name]}
        )
        entry = replace(entry, outputs=entry.outputs | digests)
        for name in work.entry.outputs.keys() - entry.outputs.keys() if work.entry else ():
            (folder / name).unlink(missing_ok=True)
        work.entry = entry
        self.workspace.lock.remember(entry)


def _step(needs: Needs, seen: Seen, work: Work) -> Step:
    known = work.measuring.fingerprint.sources | (work.drawing.fingerprint.sources if work.drawing else {})
    edited_meanwhile = any(known.get(name, found) != found for name, found in seen.sources.items())
    # A module that no import statement leads to counts like any other file that was read.
    opened = seen.opened | {name: found for name, found in seen.sources.items() if name not in known}
    return Step(
        code="unknown" if edited_meanwhile else needs.fingerprint.code,
        libraries=needs.fingerprint.libraries,
        inputs={name: found for name, found in needs.inputs.items() if name not in seen.written},
        opened={name: found for name, found in sorted(opened.items()) if needs.inputs.get(name) != found},
        datasets=dict(sorted(seen.datasets.items())),
        written=sorted(name for name in seen.written if _is_named(name, needs, work)),
    )


def _is_named(file: str, needs: Needs, work: Work) -> bool:
    """Whether a file could be taken for an input. Scratch files would only make the lock noisy."""
    strings = [*needs.fingerprint.strings, *strings_in(work.run.settings)]
    return file in needs.inputs or (
        not os.path.isabs(file) and os.path.basename(file) in map(os.path.basename, strings)
    )
