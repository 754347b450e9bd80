"""The files and folders that a step depends on, and their digests."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from figwright.project.files import ABSENT, CACHE, digest_of, file_digest
from figwright.project.kinds import KINDS
from figwright.project.passage import Passage
from figwright.project.problems import bad_input
from figwright.project.runs import FIGURES

_CLUTTER = {CACHE, ".git", ".DS_Store", "__pycache__"}
# What building leaves in the project's root.
_MADE = {FIGURES, "site", ".venv"}


def input_digest(root: Path, name: str) -> str:
    """The digest of a file or, for a name that ends in a slash, of the names in a folder."""
    path = os.path.join(root, os.path.expanduser(name) if name.startswith("~/") else name)
    if not name.endswith("/"):
        return file_digest(path)
    try:
        return digest_of(sorted(set(os.listdir(path)) - _CLUTTER - (_MADE if name == "./" else set())))
    except OSError:
        return ABSENT


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, _, names in os.walk(folder, followlinks=True):
        yield from (Path(parent, name) for name in names)


class Inputs:
    """Looks at each file once."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self.digest = cache(lambda name: input_digest(root, name))
        self._is_file = cache(lambda name: os.path.isfile(os.path.join(root, name)))
        self._is_folder = cache(lambda name: os.path.isdir(os.path.join(root, name)))
        self.named_by = cache(self._named_by)

    def _named_by(self, strings: frozenset[str]) -> dict[str, str]:
        """The project's files that these strings name, alone or below a folder that another names."""
        relative = [text for text in strings if text and not os.path.isabs(text)]
        folders = ["", KINDS, *filter(self._is_folder, relative)]
        paths = {os.path.normpath(os.path.join(folder, text)) for folder in folders for text in relative}
        names = sorted(path.replace(os.sep, "/") for path in paths if not path.startswith(".."))
        return {name: self.digest(name) for name in names if self._is_file(name)}

    def listed(self, patterns: Iterable[Passage]) -> dict[str, str]:
        """The files of an experiment's `inputs`: each is a file, a folder or a glob."""
        found: dict[str, str] = {}
        for pattern in patterns:
            if os.path.isabs(pattern.text) or not pattern.text.strip("./"):
                raise bad_input(
                    pattern.place, f'"{pattern.text}" must be a path relative to the project\'s folder'
                )
            if any("**" in part and part != "**" for part in pattern.text.split("/")):
                raise bad_input(pattern.place, '"**" stands for folders, as in "data/**/*.csv"')
            exact = self._root / pattern.text
            if not (matches := [exact] if exact.exists() else sorted(self._root.glob(pattern.text))):
                raise bad_input(pattern.place, f'the input "{pattern.text}" is not in the project\'s folder')
            found |= self.below(matches)
        return found

    def below(self, paths: Iterable[Path]) -> dict[str, str]:
        """These files, and all the files in these folders."""
        files = (file for path in paths for file in (sorted(_files_in(path)) if path.is_dir() else [path]))
        names = (file.relative_to(self._root) for file in files if file.is_file())
        return {
            name.as_posix(): self.digest(name.as_posix()) for name in names if not _CLUTTER & set(name.parts)
        }
