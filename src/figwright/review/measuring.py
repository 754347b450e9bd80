"""Measuring without storing. Each run at each seed is a job of its own."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace

from figwright.build.executor import Executor
from figwright.build.executor.shelf import Shelf
from figwright.build.jobs import Job, JobFailure, Made
from figwright.build.plan import Work
from figwright.build.workspace import Workspace
from figwright.records.record import RECORD, Record


@dataclass
class Measured:
    """Both are by the name of the run."""

    records: dict[str, Record] = field(default_factory=dict)
    failures: dict[str, JobFailure] = field(default_factory=dict)


def measure_afresh(
    workspace: Workspace, executor: Executor, plan: list[Work], seeds: Sequence[int | None] = (None,)
) -> Iterator[Measured]:
    """The whole plan at each seed in turn. None stands for the seeds that are declared.

    What was measured at other seeds is kept until all of it is, so that an interruption loses little.
    """
    jobs = {work.run.name: workspace.planner.job(work) for work in plan}
    shelves: list[Shelf] = []

    def start(job: Job, seed: int | None) -> Future[Made]:
        if seed is None:
            return executor.submit("measure", job)
        shelves.append(Shelf(job))
        return shelves[-1].take_or_start(
            b"seed %d" % seed, lambda: executor.submit("measure", replace(job, seed=seed))
        )

    rounds = [{run: start(job, seed) for run, job in jobs.items()} for seed in seeds]
    done, total = 0, len(rounds) * len(jobs)
    while rounds:
        measured = Measured()
        for run, future in rounds.pop(0).items():
            workspace.progress.count(done, total)
            try:
                measured.records[run] = Record.from_bytes(future.result().files[RECORD])
            except JobFailure as failure:
                measured.failures[run] = failure
            done += 1
        yield measured
    for shelf in shelves:
        shelf.clear()
