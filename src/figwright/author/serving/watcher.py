"""Watching a project, and keeping a builder process at work on it."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

import watchfiles

from figwright.author.serving.state import Draft
from figwright.build.pipeline import SITE
from figwright.build.progress import Progress
from figwright.project.experiments import EXPERIMENTS
from figwright.project.files import PACKAGE
from figwright.project.runs import FIGURES

_ENGINE = PACKAGE.resolve()
_QUIET_MILLISECONDS = 10
PATIENCE_SECONDS = 3
# A log of this very command would set off builds for ever.
_CLUTTER = ("~", "__pycache__", ".log", "nohup.out")


def follow(root: Path, draft: Draft, progress: Progress) -> None:
    """Build now and after every save, until interrupted."""
    saves = watchfiles.watch(
        root,
        _ENGINE,
        watch_filter=lambda _, path: _matters(Path(path), root),
        step=_QUIET_MILLISECONDS,
        rust_timeout=_QUIET_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    # Watching starts with the first look, which must come before the first build.
    next(saves)
    builder = _BuilderProcess(root, draft, progress)
    try:
        for changes in filter(None, saves):
            paths = [Path(path) for _, path in changes]
            engine = [path for path in paths if path.is_relative_to(_ENGINE) and path.suffix == ".py"]
            if not engine and builder.is_fit_for(paths):
                builder.ask()
            else:
                builder.stop()
                # A .pyc file trusts size and time, which two quick saves can share.
                for path in engine:
                    Path(cache_from_source(str(path))).unlink(missing_ok=True)
                builder = _BuilderProcess(root, draft, progress)
    finally:
        builder.stop()


def _matters(path: Path, root: Path) -> bool:
    parts = path.relative_to(_ENGINE if path.is_relative_to(_ENGINE) else root).parts
    clutter = any(part.startswith(".") or part.endswith(_CLUTTER) for part in parts)
    return bool(parts) and not clutter and parts[0] not in (SITE, FIGURES)


class _BuilderProcess:
    def __init__(self, root: Path, draft: Draft, progress: Progress) -> None:
        self._root, self._draft, self._progress = root, draft, progress
        self._began, self._stopped = time.monotonic(), False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "figwright.author.serving.builder", str(root)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def is_fit_for(self, changed: list[Path]) -> bool:
        """Not if it has ended, or is deep in a run that the edit may have made pointless."""
        slow = self._draft.state.busy and time.monotonic() - self._began > PATIENCE_SECONDS
        redeclared = any(
            path.is_relative_to(self._root / EXPERIMENTS) and path.suffix in (".yaml", ".yml", ".py")
            for path in changed
        )
        return self._process.poll() is None and not (slow and redeclared)

    def ask(self) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):
            self._process.stdin.write(b"\n")
            self._process.stdin.flush()

    def stop(self) -> None:
        """A killed build keeps the runs that it finished, and its workers end with it."""
        self._stopped = True
        with suppress(BrokenPipeError), self._process:
            self._process.kill()
            self._listener.join()

    def _listen(self) -> None:
        assert self._process.stdout
        for line in self._process.stdout:
            self._take(json.loads(line))
        if not self._stopped:
            self._take({"busy": False, "problems": "The build's process ended. The terminal may say why."})

    def _take(self, changes: dict[str, object]) -> None:
        before = self._draft.state
        if changes.get("busy"):
            self._began, changes["note"] = time.monotonic(), ""
        self._draft.update(**changes)
        after = self._draft.state
        if changes.get("note"):
            self._progress.note(after.note)
        if after.problems and after.problems != before.problems:
            self._progress.note(after.problems)
        elif after.version != before.version and not after.problems:
            self._progress.note(f"draft updated in {time.monotonic() - self._began:.2f} s")
