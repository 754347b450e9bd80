"""Watching a project, and keeping a builder process at work on it."""

from importlib.util import cache_from_source
from pathlib import Path

import watchfiles
from watchfiles._rust_notify import WatchfilesRustInternalError

from figwright.author.serving.builder_process import BuilderProcess
from figwright.author.serving.state import Draft
from figwright.build.pipeline import SITE
from figwright.build.progress import Progress
from figwright.project.files import PACKAGE
from figwright.project.problems import bad_input
from figwright.project.runs import FIGURES

_ENGINE = PACKAGE.resolve()
_QUIET_MILLISECONDS = 10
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
    builder = BuilderProcess(root, draft, progress)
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
                builder = BuilderProcess(root, draft, progress)
    except WatchfilesRustInternalError as error:
        raise bad_input(None, f"the project's files can no longer be watched: {error}") from None
    finally:
        builder.stop()


def _matters(path: Path, root: Path) -> bool:
    parts = path.relative_to(_ENGINE if path.is_relative_to(_ENGINE) else root).parts
    clutter = any(part.startswith(".") or part.endswith(_CLUTTER) for part in parts)
    return bool(parts) and not clutter and parts[0] not in (SITE, FIGURES)
