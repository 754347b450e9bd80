"""A project's files: reading, hashing and replacing them."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from figwright.project.problems import Place, bad_input

PACKAGE = Path(__file__).parent.parent
CACHE = ".figwright"
ABSENT = "absent"
MOST_TEXT_BYTES = 4_000_000
_DIGEST_LENGTH = 20
_PARTIAL = ".figwright-partial"


class Files(Protocol):
    """A project on disk or in a commit. Paths are relative to its root, with forward slashes."""

    def read(self, path: str) -> bytes | None: ...

    def names(self, folder: str) -> list[str]: ...


class Folder:
    """A project on disk."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, path: str) -> bytes | None:
        try:
            with open(f"{self.root}/{path}", "rb", buffering=0) as file:
                return file.read()
        except FileNotFoundError, NotADirectoryError, IsADirectoryError:
            return None

    def names(self, folder: str) -> list[str]:
        """What a folder holds, sorted, without hidden files such as editors leave."""
        try:
            return sorted(name for name in os.listdir(self.root / folder) if not name.startswith("."))
        except FileNotFoundError, NotADirectoryError:
            return []


def modules_below(root: Path, folder: str) -> list[str]:
    """The Python files in a folder of `root`, at any depth."""
    found = []
    for parent, folders, names in os.walk(root / folder, followlinks=True):
        folders[:] = [name for name in folders if name.isidentifier() and name != "__pycache__"]
        inside = parent.removeprefix(f"{root}/")
        found += [f"{inside}/{name}" for name in names if name.endswith(".py")]
    return sorted(found)


def read_text(files: Files, path: str) -> str | None:
    if (content := files.read(path)) is None:
        return None
    if len(content) > MOST_TEXT_BYTES:
        raise bad_input(Place(path), f"the file is over the limit of {MOST_TEXT_BYTES:,} bytes. Split it.")
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        place = Place(path).after(error.object[: error.start].decode())
        raise bad_input(place, "the file is not UTF-8 text. Save it as UTF-8.") from None


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_DIGEST_LENGTH]


def digest_of(*values: object) -> str:
    """The digest of plain data, in which order counts."""
    return digest(ascii(values).encode())


def file_digest(path: str | Path) -> str:
    """The digest of a file's content, which is read a piece at a time."""
    content = hashlib.sha256()
    try:
        file = os.open(path, os.O_RDONLY)
        try:
            while piece := os.read(file, 1 << 16):
                content.update(piece)
        finally:
            os.close(file)
    except OSError:
        return ABSENT
    return content.hexdigest()[:_DIGEST_LENGTH]


def replace_files(contents: dict[Path, bytes]) -> None:
    """Write every file aside, then rename them all, so that no full disk or kill leaves half of one."""
    partial = {path: path.with_name(f".{path.name}{_PARTIAL}") for path in contents}
    try:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            partial[path].write_bytes(content)
        _rename(partial)
    except BaseException as error:
        if isinstance(error, OSError) and not error.filename:
            error.filename = str(path)  # A full disk names no file.
        for leftover in partial.values():
            with suppress(OSError):
                leftover.unlink()
        raise


def _rename(partial: dict[Path, Path]) -> None:
    try:
        for path, aside in partial.items():
            aside.replace(path)
    except KeyboardInterrupt:
        # Going on takes a moment, and stopping would leave old files among the new.
        _rename({path: aside for path, aside in partial.items() if aside.exists()})
        raise


def remove_empty_folders(folder: Path, top: Path) -> None:
    """Remove `folder` and its parents below `top`, as far as they are empty."""
    with suppress(OSError):
        while folder != top:
            folder.rmdir()
            folder = folder.parent
