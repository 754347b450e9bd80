"""The code behind a step: every statement that its entry points reach, name by name, through imports."""

import sys
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from figwright.build.fingerprints.libraries import Libraries
from figwright.build.fingerprints.syntax import Dotted, outline
from figwright.build.fingerprints.walk import Module, Walk
from figwright.project.files import PACKAGE, Folder, digest, digest_of, modules_below
from figwright.project.kinds import KINDS, Kind, syntax_tree
from figwright.project.memo import Memo

# A project's kind may share its name with a library, so it goes by one that nothing can import.
_OWN_KIND = "kind:"
_RENDER = ("figwright", "charts", "export", "render")


class Fingerprint(NamedTuple):
    code: str
    libraries: dict[str, str]
    strings: frozenset[str]
    """The text in the project's own code, any of which may name a file."""
    sources: dict[str, str]
    """The project's files that were read for this, with the digests of their bytes."""


class Fingerprints:
    def __init__(self, root: Path, memo: Memo) -> None:
        self._project, self._memo = Folder(root), memo
        self._libraries = Libraries(memo)
        self._find = cache(self._module)
        self._of = cache(self._remembered)
        # Each file is read once, so that an answer is remembered under the bytes that it came from.
        self._read_package = cache(Folder(PACKAGE.parent).read)

    def measuring(self, kind: Kind) -> Fingerprint:
        name = _module_name(kind)
        return self._of((*name, "Settings"), (*name, "measure"), ("numpy",))

    def drawing(self, kind: Kind) -> Fingerprint | None:
        """None for a kind that draws nothing."""
        name = _module_name(kind)
        if not Walk(self._find).binds(name, "draw"):
            return None
        return self._of((*name, "Settings"), (*name, "draw"), _RENDER, ("matplotlib",))

    def _remembered(self, *entry_points: Dotted) -> Fingerprint:
        """Walking from dozens of built-in kinds would be half of a build with nothing to do."""

        def walked() -> tuple[str, list[str]] | None:
            found = self._fingerprint(*entry_points)
            return None if found.sources else (found.code, list(found.libraries))

        built_in = entry_points[0][0] == "figwright"
        if built_in and (known := self._memo.recall(("walk", entry_points, self._within_reach), walked)):
            return Fingerprint(known[0], self._libraries.versions(known[1]), strings=frozenset(), sources={})
        return self._fingerprint(*entry_points)

    @cached_property
    def _within_reach(self) -> str:
        """All of figwright's code, and the names of the project's modules, which could hide a library."""
        files, own = modules_below(PACKAGE.parent, PACKAGE.name), modules_below(self._project.root, KINDS)
        return digest_of([(file, digest(self._read_package(file) or b"")) for file in files], own)

    def _fingerprint(self, *entry_points: Dotted) -> Fingerprint:
        walk = Walk(self._find)
        walk.finish(list(entry_points))
        reached = [(name, walk.modules[name], index) for name, index in sorted(walk.reached)]
        statements = [(name, module, module.outline["statements"][index]) for name, module, index in reached]
        return Fingerprint(
            code=digest_of([(name, each["digest"]) for name, _, each in statements], sorted(walk.aliases)),
            libraries=self._libraries.versions(walk.libraries),
            strings=frozenset(
                text for _, module, each in statements if module.own for text in each["strings"]
            ),
            sources={module.file: module.digest for module in walk.modules.values() if module.own},
        )

    def _module(self, name: Dotted) -> Module | None:
        """A module of figwright or of the project. Others are libraries."""
        own = name[0] != "figwright"
        if name[0] in sys.stdlib_module_names:
            return None
        home = self._project if own else Folder(PACKAGE.parent)
        stem = f"{KINDS}/{'/'.join(name).removeprefix(_OWN_KIND)}" if own else "/".join(name)
        for file, package in ((f"{stem}/__init__.py", name), (f"{stem}.py", name[:-1])):
            if (source := home.read(file) if own else self._read_package(file)) is not None:
                return self._outlined(source, file, package, own)
        if any((home.root / stem).rglob("*.py")):
            return self._outlined(b"", f"{stem}/__init__.py", name, own)
        return None

    def _outlined(self, source: bytes, file: str, package: Dotted, own: bool) -> Module:
        content = digest(source)
        found = self._memo.recall(
            ("outline", package, content), lambda: outline(syntax_tree(source, file), package)
        )
        return Module(found, file, content, own)


def _module_name(kind: Kind) -> Dotted:
    return ("figwright", "kinds", kind.name) if kind.built_in else (_OWN_KIND + kind.name,)
