"""A project as a commit holds it, read from git's objects with no checkout."""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Self

from figwright.project.problems import Failure, bad_input


class Revision:
    """It stands in for a `Folder`. `root` may lie anywhere in its repository."""

    def __init__(self, root: Path, name: str) -> None:
        self.name, self.commit = name, _commit(root, name)
        self.blobs: dict[str, bytes] = {}
        self._folders: dict[str, set[str]] = {}
        for entry in filter(None, _git(root, "ls-tree", "-r", "-z", self.commit).split(b"\0")):
            about, _, path = entry.partition(b"\t")
            _, kind, blob = about.split()
            if kind == b"blob":
                self._add(os.fsdecode(path), blob)
        self._reader = subprocess.Popen(
            ["git", "cat-file", "--batch"], cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def _add(self, path: str, blob: bytes) -> None:
        self.blobs[path] = blob
        while path:
            path, _, name = path.rpartition("/")
            if name in (names := self._folders.setdefault(path, set())):
                return
            names.add(name)

    def read(self, path: str) -> bytes | None:
        if path not in self.blobs:
            return None
        assert self._reader.stdin and self._reader.stdout
        self._reader.stdin.write(self.blobs[path] + b"\n")
        self._reader.stdin.flush()
        header = self._reader.stdout.readline().split()
        if header[1:2] != [b"blob"]:
            raise bad_input(None, f'git has no readable copy of {path} at {self.name}. Run "git fsck".')
        return self._reader.stdout.read(int(header[2]) + 1)[:-1]

    def names(self, folder: str) -> list[str]:
        return sorted(name for name in self._folders.get(folder, ()) if not name.startswith("."))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(OSError), self._reader:
            pass


def sides(root: Path, names: tuple[str, ...]) -> tuple[str, str | None]:
    """The old and the new revision, as `git diff` reads its arguments. None is the working tree."""
    if len(names) == 2:
        return names[0], names[1]
    name = names[0] if names else "HEAD"
    if not (span := re.fullmatch(r"(.*?)(\.\.\.?)(.*)", name)):
        return name, None
    old, new = span[1] or "HEAD", span[3] or "HEAD"
    if span[2] == "..":
        return old, new
    if fork := _git(root, "merge-base", _commit(root, old), _commit(root, new)).decode().strip():
        return _git(root, "rev-parse", "--short", fork).decode().strip(), new
    raise _not_found(root, f"{old} and {new} have no common ancestor")


def _commit(root: Path, name: str) -> str:
    found = _git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}").strip()
    if not found.isalnum():
        raise _not_found(root, f'unknown revision "{name}"')
    return found.decode()


def _not_found(root: Path, what: str) -> Failure:
    if _git(root, "rev-parse", "--is-shallow-repository").strip() == b"true":
        return bad_input(
            None,
            f"{what}: this is a shallow clone, which lacks older commits. "
            'Run "git fetch --unshallow", or check out with "fetch-depth: 0".',
        )
    if not _git(root, "rev-list", "--all", "--max-count=1"):
        return bad_input(None, f"{what}: the repository has no commits yet. Commit figures/ first.")
    return bad_input(None, f'{what}. "git log --oneline --all" lists the commits that git knows here.')


def _git(root: Path, *arguments: str) -> bytes:
    """Status 1 is git's answer "no", and gives no output."""
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=root, capture_output=True, env=os.environ | {"LC_ALL": "C"}
        )
    except FileNotFoundError:
        raise bad_input(None, "diff reads its revisions with git, which is not installed") from None
    complaint = done.stderr.decode(errors="replace").strip()
    if done.returncode in (0, 1) or not complaint:
        return done.stdout
    if "not a git repository" in complaint:
        raise bad_input(
            None,
            f"{root.resolve()} is not in a git repository, so it has no revisions to compare. "
            'Run "git init", and commit figures/.',
        )
    raise bad_input(None, f"git {arguments[0]} failed: {complaint}")
