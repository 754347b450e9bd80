"""A project as a commit holds it, read from git's objects with no checkout."""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Self

from figwright.project.problems import Failure, bad_input

_LINK = b"120000"


class Revision:
    """It stands in for a `Folder`. `root` may lie anywhere in its repository."""

    def __init__(self, root: Path, name: str) -> None:
        self.name, self._root, self._commit = name, root, _commit(root, name)
        self._blobs: dict[str, bytes] = {}
        self._folders: dict[str, set[str]] = {}
        self._links: set[str] = set()
        for entry in _git(root, "ls-tree", "-r", "-z", self._commit).split(b"\0")[:-1]:
            about, _, path = entry.partition(b"\t")
            mode, kind, blob = about.split()
            if kind == b"blob":
                self._add(os.fsdecode(path), blob, is_link=mode == _LINK)
        self._reader = subprocess.Popen(
            ["git", "cat-file", "--batch", "--follow-symlinks"],
            cwd=root,
            env=_environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def _add(self, path: str, blob: bytes, *, is_link: bool) -> None:
        if is_link:
            self._links.add(path)
        else:
            self._blobs[path] = blob
        while path:
            path, _, name = path.rpartition("/")
            if name in (names := self._folders.setdefault(path, set())):
                return
            names.add(name)

    def blob(self, path: str) -> bytes | None:
        """The id of a file's content."""
        return self._blobs.get(path) or self._through_link(path, b"blob")

    def read(self, path: str) -> bytes | None:
        if not (blob := self.blob(path)):
            return None
        _, kind, content = self._ask(blob)
        if kind != b"blob":
            raise bad_input(None, f'git has no readable copy of {path} at {self.name}. Run "git fsck".')
        return content

    def names(self, folder: str) -> list[str]:
        names = self._folders.get(folder, set())
        if tree := self._through_link(folder, b"tree"):
            listed = _git(self._root, "ls-tree", "--full-tree", "--name-only", "-z", tree.decode())
            names = set(os.fsdecode(listed).split("\0")[:-1])
        return sorted(name for name in names if not name.startswith("."))

    def _through_link(self, path: str, wanted: bytes) -> bytes | None:
        """The id of what a path leads to, if a symbolic link is on the way and stays in the repository."""
        if "\n" in path or not any(f"{path}/".startswith(f"{link}/") for link in self._links):
            return None
        id, kind, _ = self._ask(os.fsencode(f"{self._commit}:./{path}"))
        return id if kind == wanted else None

    def _ask(self, name: bytes) -> tuple[bytes, bytes, bytes]:
        """An object's id, type and content. All are empty if there is no such object."""
        assert self._reader.stdin and self._reader.stdout
        self._reader.stdin.write(name + b"\n")
        self._reader.stdin.flush()
        *about, size = self._reader.stdout.readline().split() or [b""]
        content = self._reader.stdout.read(int(size) + 1)[:-1] if size.isdigit() else b""
        return (about[0], about[1], content) if len(about) == 2 and size.isdigit() else (b"", b"", b"")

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
    # In two steps, since a name such as ":/words" would take the suffix for more words.
    verify = ("rev-parse", "--verify", "--quiet", "--end-of-options")
    found = _git(root, *verify, name).decode().strip()
    if not (found.isalnum() and (commit := _git(root, *verify, f"{found}^{{commit}}").decode().strip())):
        raise _not_found(root, f'unknown revision "{name}"')
    return commit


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


def _environment() -> dict[str, str]:
    environment = os.environ | {"LC_ALL": "C"}
    # A hook may be given GIT_DIR alone, with which git takes any folder for the top of the repository.
    if "GIT_WORK_TREE" not in environment:
        environment.pop("GIT_DIR", None)
    return environment


def _git(root: Path, *arguments: str) -> bytes:
    """Status 1 is git's answer "no", and gives no output."""
    try:
        done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, env=_environment())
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
