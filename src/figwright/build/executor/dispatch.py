"""Sharing tasks among the workers, with a thread that waits for each answer."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol

from figwright.build.executor.parts import measure_in_parts
from figwright.build.executor.processes import Processes
from figwright.build.jobs import Job
lazy from figwright.build.executor.cluster import Cluster

# Enough to keep a few hundred cores busy. Threads are made only as they are needed.
_CALLS_TO_A_CLUSTER = 512


class Workers(Protocol):
    def call(self, task: str, job: Job, arguments: tuple[object, ...]) -> Any: ...

    def close(self) -> None: ...


class Dispatcher:
    def __init__(self, jobs: int | None, scheduler: str | None) -> None:
        self._workers: Workers = Processes()
        if scheduler:
            self._workers = Cluster(scheduler)
        jobs = jobs or (_CALLS_TO_A_CLUSTER if scheduler else os.process_cpu_count() or 1)
        self._calls = ThreadPoolExecutor(jobs)
        # A measurement that waits for its parts must not hold the place of one of them.
        self._measurements = ThreadPoolExecutor(2 * jobs)

    def submit(self, task: str, job: Job, *arguments: object) -> Future[Any]:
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
