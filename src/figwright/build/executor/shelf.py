"""The finished pieces of unfinished work, kept in the cache so that it can resume."""

import pickle
import shutil
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from figwright.build.inputs import input_digest
from figwright.build.jobs import Job, Made
from figwright.project.files import CACHE, digest, digest_of


class Shelf:
    def __init__(self, job: Job) -> None:
        self._root = job.root
        name = digest_of(job.kind, job.seed, job.settings, job.code, job.libraries, job.datasets)
        self._folder = job.root / CACHE / "unfinished" / name

    def take_or_start(self, piece: bytes, start: Callable[[], Future[Made]]) -> Future[Made]:
        path = self._folder / digest(piece)
        kept: Future[Made] = Future()
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            made = pickle.loads(path.read_bytes())
            read = made.seen.opened | made.seen.sources
            if all(input_digest(self._root, name) == found for name, found in read.items()):
                kept.set_result(made)
                return kept
        start().add_done_callback(partial(_keep, path, kept))
        return kept

    def clear(self) -> None:
        """Call it once the work is whole, so that doing it again really does it again."""
        shutil.rmtree(self._folder, ignore_errors=True)


def _keep(path: Path, kept: Future[Made], finished: Future[Made]) -> None:
    try:
        made = finished.result()
    except Exception as error:
        kept.set_exception(error)
        return
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(made))
    kept.set_result(made)
