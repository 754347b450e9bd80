"""Answers remembered by the content that they came from. Losing them costs only time."""

import marshal
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from figwright.project.files import PACKAGE, digest, digest_of, file_digest, modules_below, replace_files

_ENGINE = ("build", "pages", "project", "records")


class Memo:
    """Answers must be plain data. Without a path, nothing is read or stored."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        # Each answer is packed by itself, since a build needs few of them.
        self._answers: dict[str, bytes] = {}
        self._used: dict[str, Any] = {}
        self._changed = False
        if path:
            with suppress(OSError):
                seal, _, content = path.read_bytes().partition(b"\n")
                if seal == _seal(content):
                    self._answers = marshal.loads(content)

    def recall[Answer](self, question: tuple[object, ...], work: Callable[[], Answer]) -> Answer:
        """The answer to a question, which must hold all that the answer depends on."""
        key = key_of(*question)
        if key not in self._answers:
            self._used[key] = work()
            self._answers[key] = marshal.dumps(self._used[key])
            self._changed = True
        elif key not in self._used:
            self._used[key] = marshal.loads(self._answers[key])
        return self._used[key]

    def save(self) -> None:
        if self._path and self._changed:
            if len(self._answers) > 2 * len(self._used) + 200:
                self._answers = {key: answer for key, answer in self._answers.items() if key in self._used}
            content = marshal.dumps(self._answers)
            with suppress(OSError):
                replace_files({self._path: _seal(content) + b"\n" + content})
            self._changed = False


def key_of(*values: Any) -> str:
    """Quicker than `digest_of`, for keys that need not hold from one Python to the next."""
    # Later versions of the format mark shared objects, and so differ for equal values.
    return digest(marshal.dumps(values, 2))


def installed() -> list[str]:
    """The metadata folders of the installed libraries. Their names hold the versions."""
    found = []
    for folder in sys.path:
        with suppress(OSError):
            names = sorted(name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info")))
            found += [os.path.join(folder, name) for name in names]
    return found


@cache
def engine_version() -> str:
    """Changes with the code that works answers out: the engine's, its libraries' and Python's."""
    sources = ["palette.py", *(file for part in _ENGINE for file in modules_below(PACKAGE, part))]
    code = [file_digest(f"{PACKAGE}/{file}") for file in sources]
    return digest_of(sys.version, [*map(os.path.basename, installed())], code)


def _seal(content: bytes) -> bytes:
    return (engine_version() + digest(content)).encode()
