"""Workers on a dask.distributed cluster, which share no disk with the project."""

import logging
import pickle
import threading
import warnings
from functools import cache
from pathlib import Path
from typing import Any

lazy from distributed import Client

from figwright.build.executor import visiting
from figwright.build.inputs import Inputs
from figwright.build.jobs import Job, JobFailure, Made
from figwright.project.experiments import EXPERIMENTS
from figwright.project.files import digest_of
from figwright.project.problems import Failure, Status, bad_input

TRAVELLING = (EXPERIMENTS, "data")
_SECONDS_TO_CONNECT = 10


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = address
        self._guard = threading.Lock()
        self._client: Any = None
        self._refusal: Failure | None = None
        self._package = visiting.package_digest()
        self._inputs = cache(Inputs)
        self._parcel = cache(self._send_files)

    def call(self, task: str, job: Job, arguments: tuple[object, ...]) -> Any:
        named = tuple(name for name in job.inputs if name.split("/")[0] not in TRAVELLING)
        # Packed, since dask would search lists and tuples for tasks of its own.
        request = pickle.dumps(visiting.Request(task, job, arguments, self._package))
        try:
            with self._guard:
                client = self._connected()
                parcels = [self._parcel(job.root, paths) for paths in (TRAVELLING, named)]
            answer = client.submit(visiting.perform, request, *parcels, pure=False).result()
        except Failure:
            raise
        except Exception as error:
            raise JobFailure(f"the cluster could not run it. {type(error).__name__}: {error}") from None
        if isinstance(answer, JobFailure):
            raise answer
        if isinstance(answer, Made):
            self._check_files(job, answer)
        return answer

    def close(self) -> None:
        self._refusal = bad_input(None, "the build was stopped")
        if self._client:
            self._client.close()

    def _connected(self) -> Any:
        if not (self._client or self._refusal):
            try:
                _quieten_dask()
                self._client = Client(self._address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
                self._client.wait_for_workers(1, timeout=6 * _SECONDS_TO_CONNECT)
            except ImportError:
                self._refusal = bad_input(
                    None, '--scheduler needs dask: install figwright with its "cluster" extra'
                )
            except (OSError, TypeError, ValueError) as error:
                self._refusal = bad_input(None, f"the scheduler at {self._address} cannot be used: {error}")
        if self._refusal:
            raise self._refusal
        return self._client

    def _send_files(self, root: Path, paths: tuple[str, ...]) -> Any:
        """As a task, not as scattered data, so that a copy that dies with its worker is made again."""
        digests = self._inputs(root).below(root / path for path in paths)
        parcel = visiting.Parcel(digest_of(digests), {name: (root / name).read_bytes() for name in digests})
        return self._client.submit(pickle.loads, pickle.dumps(parcel), pure=False)

    def _check_files(self, job: Job, made: Made) -> None:
        for name, found in (made.seen.opened | made.seen.sources).items():
            if self._inputs(job.root).digest(name) != found:
                raise JobFailure(
                    f"it reads {name}, which is not the same on the cluster. "
                    'Put it under data/, or list it in "inputs".',
                    Status.BAD_INPUT,
                )


def _quieten_dask() -> None:
    """It logs a traceback for each failure that it also raises, and warns of any large parcel."""
    logging.disable(logging.ERROR)
    warnings.filterwarnings("ignore", "Sending large graph")
