"""Running the functions of `worker.tasks` by name, on this machine's cores or on a cluster."""

import threading
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from concurrent.futures import Future

    from figwright.build.executor.dispatch import Dispatcher
    from figwright.build.jobs import Job


class Executor:
    """Nothing is imported or started, and no scheduler is called, until there is work."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        self._jobs, self._scheduler = jobs, scheduler
        self._dispatcher: Dispatcher | None = None
        self._guard = threading.Lock()

    def submit(self, task: str, job: "Job", *arguments: object) -> "Future[Any]":
        """If the task fails, the future's exception is a `JobFailure`."""
        from figwright.build.executor.dispatch import Dispatcher

        with self._guard:
            self._dispatcher = self._dispatcher or Dispatcher(self._jobs, self._scheduler)
        return self._dispatcher.submit(task, job, *arguments)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._dispatcher:
            self._dispatcher.close()
