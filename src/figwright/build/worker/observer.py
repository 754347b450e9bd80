"""Seeing, by an audit hook, which files a step reads and which folders it lists."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any
from urllib.parse import unquote, urlsplit

from figwright.build.inputs import input_digest
from figwright.build.jobs import Seen
from figwright.project.files import ABSENT, CACHE, PACKAGE, digest

_LIBRARIES = (f"{PACKAGE}{os.sep}", os.path.dirname(os.__file__) + os.sep, "<")
_LIBRARY_FOLDERS = ("site-packages", "dist-packages", "__pycache__", CACHE)
# What these read is scratch, source for a traceback, or the list of installed plugins.
_HOUSEKEEPERS = ("tempfile", "linecache", "importlib.metadata", "importlib_metadata")
_SEARCH_PATH = frozenset(sys.path)
_SYSTEM = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/share/zoneinfo/", "/usr/share/fonts/")


class _Observer:
    def __init__(self, root: Path) -> None:
        self.root, self.seen = root, Seen()
        self.vouched: set[str] = set()
        self.paused: set[int] = set()
        """The threads that are not watched just now. A kind may read on several at once."""

    def name(self, path: str) -> str:
        """How the lock names a path: the same wherever the project is, and without the user's name."""
        absolute = Path(os.path.abspath(path))
        if absolute.is_relative_to(self.root) or not os.path.isabs(path) or os.pardir in Path(path).parts:
            return Path(os.path.relpath(absolute, self.root)).as_posix()
        if absolute.is_relative_to(Path.home()):
            return f"~/{absolute.relative_to(Path.home()).as_posix()}"
        return absolute.as_posix()

    def notice(self, path: str, *, listed: bool, written: bool) -> None:
        absolute = os.path.abspath(path)
        inside = Path(absolute).is_relative_to(self.root)
        if is_environment(absolute) or absolute in self.vouched or absolute in _SEARCH_PATH:
            return
        if (not inside and absolute.startswith(_system_folders())) or _library_is_loading(listed):
            return
        name = self.name(path) + ("/" if listed else "")
        if name in self.seen.opened or name in self.seen.written or (not listed and os.path.isdir(path)):
            return
        if written:
            self.seen.written.add(name)
        elif listed or os.path.isfile(path) or not os.path.exists(path):
            # Hashed now, so that an edit made while the step runs is found by the next build.
            self.seen.opened[name] = input_digest(self.root, name)

    def finish(self) -> None:
        for name, found in list(self.seen.opened.items()):
            outside = name.startswith(("~/", "../")) or os.path.isabs(name)
            gone = not os.path.exists(self.root / os.path.expanduser(name))
            # What has gone since was the step's own scratch file.
            if gone and (found != ABSENT or outside):
                del self.seen.opened[name]

    @contextmanager
    def looking_away(self) -> Iterator[None]:
        self.paused.add(threading.get_ident())
        try:
            yield
        finally:
            self.paused.discard(threading.get_ident())


_current: list[_Observer] = []


@contextmanager
def observing(root: Path) -> Iterator[Seen]:
    _install_hook()
    _current.append(observer := _Observer(root))
    try:
        yield observer.seen
    finally:
        _current.clear()
        observer.finish()


def vouched_for(fetch: Callable[[], Path]) -> Path:
    """Fetch a file whose hash is declared, and so need not be watched."""
    with _current[0].looking_away():
        path = fetch()
    _current[0].vouched.add(os.path.abspath(path))
    return path


def read_source(path: str) -> bytes:
    """Read a module that is about to run, and note which version of it that was."""
    observer = _current[0]
    with observer.looking_away():
        source = Path(path).read_bytes()
    observer.seen.sources[observer.name(path)] = digest(source)
    return source


def sources_read() -> dict[str, str]:
    return _current[0].seen.sources


@cache
def is_environment(path: str) -> bool:
    """Whether a path belongs to Python, to an installed library, to figwright or to a cache."""
    return (path + os.sep).startswith(_LIBRARIES) or any(
        part in _LIBRARY_FOLDERS for part in path.split(os.sep)
    )


@cache
def _system_folders() -> tuple[str, ...]:
    caches = (os.environ.get("XDG_CACHE_HOME"), Path.home() / ".cache", Path.home() / "Library" / "Caches")
    ours = (*caches, sys.pycache_prefix, os.environ.get("MPLCONFIGDIR"), os.path.join(sys.base_prefix, "lib"))
    return (*_SYSTEM, *(f"{folder}{os.sep}" for folder in ours if folder))


def _library_is_loading(listed: bool) -> bool:
    """Whether the file is wanted by a library's own start-up, which only a worker's first run would see."""
    frame: FrameType | None = sys._getframe(3)
    if listed and frame and frame.f_code.co_filename.startswith("<frozen importlib"):
        return True
    while frame and is_environment(frame.f_code.co_filename):
        module = frame.f_globals.get("__name__", "")
        if module in _HOUSEKEEPERS or (frame.f_code.co_name == "<module>" and module != "__main__"):
            return True
        frame = frame.f_back
    return False


@cache
def _install_hook() -> None:
    sys.addaudithook(_hook)


def _hook(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "os.listdir", "os.scandir", "sqlite3.connect") or not _current:
        return
    observer, path = _current[0], arguments[0]
    if threading.get_ident() in observer.paused or isinstance(path, int):
        return
    if event == "sqlite3.connect" and str(path).startswith("file:"):
        path = unquote(urlsplit(path).path)
    flags = arguments[2] if event == "open" else 0
    with observer.looking_away():
        observer.notice(
            os.fsdecode(path or "."),
            listed=event.startswith("os."),
            written=bool(flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL)),
        )
