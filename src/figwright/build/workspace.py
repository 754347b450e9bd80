"""A project on disk, opened for one command."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from figwright.build.lock import Lock
from figwright.build.plan import Planner
from figwright.build.progress import Progress
from figwright.project.files import CACHE, Folder
from figwright.project.memo import Memo
from figwright.project.problems import Problems
from figwright.project.project import read_project
from figwright.project.runs import FIGURES


@dataclass
class Outcome:
    measured: list[str] = field(default_factory=list)
    drawn: list[str] = field(default_factory=list)
    unmeasured: set[str] = field(default_factory=set)
    """Runs that are out of date, and stand because their data set cannot be had."""
    pages_written: int = 0


class Workspace:
    """`problems` holds what is wrong with its files. Add to it, then stop, to report all at once."""

    def __init__(self, root: Path, progress: Progress | None = None, *, drafts: bool = False) -> None:
        self.root, self.progress = root.resolve(), progress or Progress()
        self.problems = Problems()
        self.project = read_project(
            Folder(self.root), Memo(self.root / CACHE / "memo"), self.problems, drafts=drafts
        )
        self.lock = Lock(self.root / FIGURES)
        self.planner = Planner(self.root, self.project, self.lock)


@contextmanager
def writing(root: Path, progress: Progress, *, drafts: bool = False) -> Iterator[Workspace]:
    """The workspace, for one process at a time. The system ends the turn of one that is killed."""
    folder = os.open(root, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            progress.note("waiting for another build of this project to finish")
            fcntl.flock(folder, fcntl.LOCK_EX)
        workspace = Workspace(root, progress, drafts=drafts)
        try:
            yield workspace
        finally:
            workspace.lock.save()
            workspace.project.memo.save()
    finally:
        os.close(folder)
