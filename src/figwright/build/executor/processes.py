"""Local worker processes. Each can be killed alone, so a run that crashes or hangs costs no other."""

import fcntl
import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from figwright.build.jobs import Job, JobFailure

_THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# One BLAS thread and one order for sets, so that neither the number of cores nor chance moves a result.
_ENVIRONMENT = dict.fromkeys(_THREAD_COUNTS, "1") | {
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "agg",
    "PYDANTIC_DISABLE_PLUGINS": "__all__",
}


class Processes:
    """A call takes an idle worker, or starts one."""

    def __init__(self) -> None:
        self._started: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._guard = threading.Lock()
        self._closed = False

    def call(self, task: str, job: Job, arguments: tuple[object, ...]) -> Any:
        with self._guard:
            if self._closed:
                raise JobFailure("the build was stopped")
            # One may have been killed while it was idle, which is no fault of this job's.
            self._idle = [worker for worker in self._idle if worker.process.poll() is None]
            if not self._idle:
                self._started.append(_Worker())
                self._idle.append(self._started[-1])
            # The last one to finish has the most imported.
            worker = self._idle.pop()
        answer = worker.call(task, job, arguments)
        with self._guard:
            self._idle.append(worker)
        if isinstance(answer, JobFailure):
            raise answer
        return answer

    def close(self) -> None:
        with self._guard:
            self._closed = True
        for worker in self._started:
            worker.kill()
        for worker in self._started:
            worker.close()


class _Worker:
    """It leads a process group, so that whatever a kind starts ends with it."""

    def __init__(self) -> None:
        # A worker moves into the project's folder, where a relative path would lead elsewhere.
        data = {name: os.path.abspath(os.environ[name]) for name in ["FIGWRIGHT_DATA"] if os.getenv(name)}
        watched, held = os.pipe()
        self._lifeline = os.fdopen(held, "wb")
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "figwright.build.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT | data,
            pass_fds=[watched],
            process_group=0,
        )
        # If the build is killed, this pipe closes and SIGIO ends the group, even inside compiled code.
        fcntl.fcntl(watched, fcntl.F_SETOWN, -self.process.pid)
        fcntl.fcntl(watched, fcntl.F_SETFL, os.O_ASYNC)
        os.close(watched)
        self._too_slow = False

    def call(self, task: str, job: Job, arguments: tuple[object, ...]) -> Any:
        assert self.process.stdin and self.process.stdout
        timer = threading.Timer(min(job.time_limit, threading.TIMEOUT_MAX), self._give_up)
        timer.start()
        try:
            pickle.dump((task, job, arguments), self.process.stdin)
            self.process.stdin.flush()
            answer = pickle.load(self.process.stdout)
        except OSError, ValueError, EOFError, pickle.UnpicklingError:
            answer = None
        finally:
            timer.cancel()
        if self._too_slow:
            self.close()
            raise JobFailure(
                f'it ran past its time limit of {job.time_limit:g} s. Raise "time_limit" if it needs more.'
            )
        if answer is None:
            status = self.process.wait()
            self.close()
            raise JobFailure(
                f"its process was killed by signal {-status}"
                if status < 0
                else f"its process exited with status {status}"
            )
        return answer

    def _give_up(self) -> None:
        self._too_slow = True
        self.kill()

    def kill(self) -> None:
        # Once it has been waited for, its number may be another's.
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)

    def close(self) -> None:
        self._lifeline.close()
        # Leaving the block closes its pipes and waits for it.
        with suppress(OSError), self.process:
            pass
