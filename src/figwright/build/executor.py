"""Running the functions of `tasks` by name, on this machine's cores or on a cluster."""

import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol, Self

from figwright.build.jobs import Job
from figwright.build.parts import measure_in_parts
from figwright.build.processes import Processes

# Enough to keep a few hundred cores busy. Threads are made only as they are needed.
_CALLS_TO_A_CLUSTER = 512


class Workers(Protocol):
    def call(self, task: str, job: Job, arguments: tuple[object, ...]) -> Any: ...

    def close(self) -> None: ...


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Executor:
    """Nothing is started, and no scheduler is called, until there is work."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        self._workers: Workers = Processes()
        if scheduler:
            from figwright.build.cluster import Cluster

            self._workers = Cluster(scheduler)
        jobs = jobs or (_CALLS_TO_A_CLUSTER if scheduler else available_cores())
        self._calls = ThreadPoolExecutor(jobs)
        # A measurement that waits for its parts must not hold the place of one of them.
        self._measurements = ThreadPoolExecutor(2 * jobs)

    def submit(self, task: str, job: Job, *arguments: object) -> Future[Any]:
        """If the task fails, the future's exception is a `JobFailure`."""
        if task == "measure":
            return self._measurements.submit(measure_in_parts, self._send, job)
        return self._send(task, job, *arguments)

    def _send(self, task: str, job: Job, *arguments: object) -> Future[Any]:
        return self._calls.submit(self._workers.call, task, job, arguments)

    def close(self) -> None:
        for threads in (self._measurements, self._calls):
            threads.shutdown(wait=False, cancel_futures=True)
        self._workers.close()
        for threads in (self._measurements, self._calls):
            threads.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
