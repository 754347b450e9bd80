"""numba's compiler, with a disk cache that cannot serve old code."""

import inspect
import logging
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
from numba.core import event
from platformdirs import user_cache_path


def compiled[Function: Callable[..., Any]](**options: Any) -> Callable[[Function], Function]:
    """`numba.njit` for a function that Python calls. What it calls in turn needs only `numba.njit`.

    numba notices a change to the function's own file alone, so the cache's folder is named by
    the code of the whole package around it. Outside that, compiled code may use `instructions` alone.
    """

    def decorate(function: Function) -> Function:
        # numba reads this setting as it decorates, and other people's functions must not see ours.
        theirs = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = _cache_folder(Path(inspect.getfile(function)).parent)
        try:
            dispatcher = numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function)
        finally:
            numba.config.CACHE_DIR = theirs
        event.register("numba:compile", _Notice(dispatcher))
        return dispatcher

    return decorate


class _Notice(event.Listener):
    """Tells the user what the wait is for. numba sends this event only when its cache has nothing."""

    def __init__(self, dispatcher: Any) -> None:
        self.dispatcher = dispatcher

    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"] is self.dispatcher:
            _announce(self.dispatcher.__module__.rpartition(".")[0])

    def on_end(self, compilation: Any) -> None:
        pass


@cache
def _announce(package: str) -> None:
    logging.getLogger("figwright").warning("Compiling %s. This takes a few seconds, once.", package)


@cache
def _cache_folder(package: Path) -> str:
    files = [Path(__file__), Path(__file__).with_name("instructions.py"), *sorted(package.glob("*.py"))]
    code = sha256(b"".join(map(Path.read_bytes, files)))
    return str(user_cache_path("figwright") / "numba" / code.hexdigest()[:16])
