"""The watcher's end of a `builder`: starting it, asking it for drafts, and taking down what it reports."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from figwright.author.serving.state import Draft
from figwright.build.progress import Progress
from figwright.project.experiments import EXPERIMENTS

PATIENCE_SECONDS = 3


class BuilderProcess:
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
