"""Running the functions of `worker.tasks` by name, on this machine's cores or on a cluster."""

import threading
from typing import Any, Self
lazy from concurrent.futures import Future

lazy from figwright.build.executor.dispatch import Dispatcher
lazy from figwright.build.jobs import Job


class Executor:
    """Nothing is imported or started, and no scheduler is called, until there is work."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        self._jobs, self._scheduler = jobs, scheduler
        self._dispatcher: Dispatcher | None = None
        self._guard = threading.Lock()

    def submit(self, task: str, job: Job, *arguments: object) -> Future[Any]:
        """If the task fails, the future's exception is a `JobFailure`."""
        with self._guard:
            self._dispatcher = self._dispatcher or Dispatcher(self._jobs, self._scheduler)
        return self._dispatcher.submit(task, job, *arguments)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._dispatcher:
            self._dispatcher.close()
