"""Worker processes. Each can be killed alone, so a run that crashes or hangs costs no other."""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Self

from figwright.build.jobs import Job, JobFailure

_THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# One BLAS thread and one order for sets, so that neither the number of cores nor chance moves a result.
_ENVIRONMENT = dict.fromkeys(_THREAD_COUNTS, "1") | {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
}


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Executor:
    """Runs the functions of `tasks` by name. Workers start when there is work for them."""

    def __init__(self, workers: int | None = None) -> None:
        self._threads = ThreadPoolExecutor(workers or available_cores())
        self._started: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._guard = threading.Lock()
        self._closed = False

    def submit(self, task: str, job: Job, *arguments: object) -> Future[Any]:
        """The future's exception, if it has one, is a `JobFailure`."""
        return self._threads.submit(self._call, task, job, arguments)

    def _call(self, task: str, job: Job, arguments: tuple[object, ...]) -> Any:
        with self._guard:
            if self._closed:
                raise JobFailure("the build was stopped")
            if not self._idle:
                self._started.append(_Worker())
                self._idle.append(self._started[-1])
            # The last one to finish has the most imported.
            worker = self._idle.pop()
        answer = worker.call(task, job, arguments)
        self._idle.append(worker)
        if isinstance(answer, JobFailure):
            raise answer
        return answer

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._guard:
            self._closed = True
        for worker in self._started:
            worker.process.kill()
        for worker in self._started:
            worker.process.wait()
        self._threads.shutdown()
        for worker in self._started:
            with suppress(OSError), worker.process:
                pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "figwright.build.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT,
        )
        self._too_slow = False

    def call(self, task: str, job: Job, arguments: tuple[object, ...]) -> Any:
        assert self.process.stdin and self.process.stdout
        timer = threading.Timer(min(job.time_limit, threading.TIMEOUT_MAX), self._give_up)
        timer.start()
        try:
            pickle.dump((task, job, arguments), self.process.stdin)
            self.process.stdin.flush()
            answer = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            answer = None
        finally:
            timer.cancel()
        if self._too_slow:
            raise JobFailure(
                f'it ran past its time limit of {job.time_limit:g} s. Raise "time_limit" if it needs more.'
            )
        if answer is None:
            status = self.process.wait()
            raise JobFailure(
                f"its process was killed by signal {-status}"
                if status < 0
                else f"its process exited with status {status}"
            )
        return answer

    def _give_up(self) -> None:
        self._too_slow = True
        self.process.kill()
