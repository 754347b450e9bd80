"""The process that builds drafts, and stays warm between them.

It builds as it starts, and again on any input. It prints each change to the draft's state as a line of JSON.
"""

import json
import os
import signal
import sys
import threading
import traceback
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from figwright.author.schema import write_schema
from figwright.author.serving.state import DRAFT
from figwright.build import pipeline
from figwright.build.executor import Executor
from figwright.build.jobs import Job
from figwright.build.progress import Progress
from figwright.build.workspace import writing
from figwright.pages.site.publishing import SiteFile, publish
from figwright.pages.site.search import SEARCH
from figwright.project.files import PACKAGE, digest_of, file_digest
from figwright.project.kinds import KINDS
from figwright.project.memo import installed
from figwright.project.problems import Failure, Problems


class _OldCode(Exception):
    """figwright or a library has changed since this process started."""


class _WarmWorkers(Executor):
    """They load a project's code afresh for each run, but keep figwright's and the libraries'."""

    def __init__(self) -> None:
        super().__init__()
        self._code = _installed_code()
        self.checked = False

    def submit(self, task: str, job: Job, *arguments: object) -> Future[Any]:
        # Checked after the plan is made, so that old code's numbers never go under new code's fingerprint.
        if not self.checked and _installed_code() != self._code:
            raise _OldCode
        self.checked = True
        return super().submit(task, job, *arguments)


class _Builder(Progress):
    def __init__(self, root: Path, workers: _WarmWorkers) -> None:
        self._root, self._workers = root, workers
        self._kinds = ""

    def note(self, message: str) -> None:
        _report(note=message)

    def build(self) -> None:
        _report(busy=True)
        self._workers.checked = False
        try:
            self._draft()
        except _OldCode:
            raise
        except (Failure, OSError) as failure:
            _report(busy=False, problems=str(failure))
        except Exception:
            _report(busy=False, problems=traceback.format_exc())
        if (kinds := _sources(self._root / KINDS)) != self._kinds:
            self._kinds = kinds
            threading.Thread(target=self._describe_kinds, daemon=True).start()

    def _draft(self) -> None:
        findings = Problems()
        with writing(self._root, self, drafts=True) as workspace:
            _, site = pipeline.compose(workspace, self._workers, findings=findings)
            publish(self._root / DRAFT, site.files)
            pages = {name: file for name, file in site.files.items() if name.endswith(".html")}
            assets = {name: file for name, file in site.files.items() if _is_asset(name)}
            _report(busy=False, problems=str(Failure(*findings)), pages=_key(pages), assets=_key(assets))
            # The author is waiting for the page, and not for this.
            publish(self._root / DRAFT / SEARCH, site.search_index())

    def _describe_kinds(self) -> None:
        """Keeps the editor's schema up to date, and has a worker import what the first edit will need."""
        with suppress(Failure, _OldCode, OSError):
            write_schema(self._root, self._workers)


def _is_asset(name: str) -> bool:
    return not (name.endswith((".html", ".xml")) or name.startswith("figures/"))


def _key(files: dict[str, SiteFile]) -> str:
    return digest_of([(name, file.key) for name, file in files.items()])


def _sources(folder: Path) -> str:
    return digest_of([(str(path), file_digest(path)) for path in sorted(folder.rglob("*.py"))])


def _installed_code() -> str:
    return digest_of(installed(), _sources(PACKAGE))


def _report(**changes: object) -> None:
    print(json.dumps(changes), flush=True)


def main() -> None:
    sys.set_int_max_str_digits(0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        with _WarmWorkers() as workers:
            builder = _Builder(Path(sys.argv[1]), workers)
            builder.build()
            # One read takes all the requests that came during a build.
            while os.read(0, 1 << 16):
                builder.build()
    except _OldCode:
        os.execv(sys.executable, sys.orig_argv)
    except BrokenPipeError:
        os._exit(0)


if __name__ == "__main__":
    main()
