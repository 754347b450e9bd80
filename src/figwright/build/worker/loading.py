"""Importing a kind inside a worker, so that a project's code is never old and never shared between runs."""

import importlib
import importlib.util
import linecache
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partialmethod
from importlib.machinery import ExtensionFileLoader, SourceFileLoader
from types import CodeType, ModuleType
lazy import multiprocessing

from figwright.build.jobs import Job
from figwright.build.worker import observer
from figwright.project.files import CACHE, digest_of
from figwright.project.kinds import KINDS

_get_cached_code = SourceFileLoader.get_code


@contextmanager
def loaded(job: Job) -> Iterator[ModuleType]:
    if job.built_in:
        yield importlib.import_module(f"figwright.kinds.{job.kind}")
        return
    search_path, before = list(sys.path), set(sys.modules)
    # After the standard library, which a kind named `signal` must not hide, and before other libraries.
    libraries = [index for index, folder in enumerate(sys.path) if folder.endswith("-packages")]
    sys.path.insert(min(libraries, default=len(sys.path)), str(job.root / KINDS))
    SourceFileLoader.get_code = partialmethod(_get_code, job)  # type: ignore[method-assign, assignment]
    # Only a forked process has the kind's module, which no import can find.
    multiprocessing.set_start_method("fork", force=True)
    importlib.invalidate_caches()
    linecache.clearcache()
    _cache_compiled_code(job)
    try:
        yield _import_file(f"figwright_kind_{job.kind}", str(job.root / KINDS / f"{job.kind}.py"))
    finally:
        for name in [name for name in set(sys.modules) - before if _is_own(sys.modules[name])]:
            loader = getattr(sys.modules.pop(name).__spec__, "loader", None)
            if isinstance(loader, ExtensionFileLoader):
                # The system loads it, which no audit hook sees.
                with suppress(OSError):
                    observer.read_source(loader.path)
        sys.path[:] = search_path


def _import_file(name: str, path: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _get_code(loader: SourceFileLoader, job: Job, name: str) -> CodeType | None:
    """A .pyc file trusts size and time, so only the environment's modules may come from one."""
    if observer.is_environment(loader.path):
        return _get_cached_code(loader, name)
    source = observer.read_source(loader.path)
    _cache_compiled_code(job)
    return compile(source, loader.path, "exec", dont_inherit=True)


def _is_own(module: object) -> bool:
    spec = getattr(module, "__dict__", {}).get("__spec__")
    homes = spec and ([spec.origin] if spec.has_location else spec.submodule_search_locations)
    return any(not observer.is_environment(home) for home in homes or [])


def _cache_compiled_code(job: Job) -> None:
    """numba's cache misses a change to a compiled function in another file, so key it on all the code.

    That includes the modules loaded so far, since no fingerprint follows a change to `sys.path`.
    """
    folder = str(job.root / CACHE / "numba" / digest_of(job.code, observer.sources_read()))
    if numba := sys.modules.get("numba"):
        # Not by the environment, a change to which makes numba forget all that a kind has configured.
        numba.config.CACHE_DIR = folder
    else:
        os.environ["NUMBA_CACHE_DIR"] = folder
