"""What runs inside a dask worker: it lays the project out, and hands the task to a local process."""

import pickle
import socket
import threading
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

lazy from distributed import get_worker

from figwright.build.executor.processes import Processes
from figwright.build.fingerprints.libraries import Libraries
from figwright.build.jobs import Job, JobFailure
from figwright.project.files import PACKAGE, digest_of, file_digest, replace_files
from figwright.project.memo import Memo
from figwright.project.problems import Status


@dataclass(frozen=True)
class Request:
    task: str
    job: Job
    arguments: tuple[object, ...]
    package: str


@dataclass(frozen=True)
class Parcel:
    digest: str
    files: dict[str, bytes]


_guard = threading.Lock()
_memo = Memo()
# The processes that have loaded one version of figwright, by its digest.
_processes = cache(lambda package: Processes())


def package_digest() -> str:
    return digest_of(
        [(path.relative_to(PACKAGE).as_posix(), file_digest(path)) for path in sorted(PACKAGE.rglob("*.py"))]
    )


def perform(packed: bytes, *parcels: Parcel) -> Any:
    """The task's answer, or a `JobFailure`."""
    request: Request = pickle.loads(packed)
    if difference := _difference(request):
        return JobFailure(
            f"the worker on {socket.gethostname()} is refused: it has {difference}", Status.BAD_INPUT
        )
    with _guard:
        processes, job = _processes(request.package), replace(request.job, root=_laid_out(parcels))
    try:
        return processes.call(request.task, job, request.arguments)
    except JobFailure as failure:
        return failure


def _difference(request: Request) -> str | None:
    if package_digest() != request.package:
        return "other code for figwright than this build"
    here = Libraries(_memo).versions(request.job.libraries)
    for name, version in request.job.libraries.items():
        if here.get(name) != version:
            return f"{name} {here.get(name, 'missing')}, where this build has {version}"
    return None


def _laid_out(parcels: tuple[Parcel, ...]) -> Path:
    root = Path(
        get_worker().local_directory, "figwright", digest_of([parcel.digest for parcel in parcels])
    ).resolve()
    if not (done := root.with_suffix(".done")).exists():
        root.mkdir(parents=True, exist_ok=True)
        files = {root / name: content for parcel in parcels for name, content in parcel.files.items()}
        # `inputs` may name a file outside the project, which has no place here.
        replace_files({path: content for path, content in files.items() if ".." not in path.parts})
        done.touch()
    return root
