"""The code behind a step: every statement that its entry points reach, name by name, through imports."""

import os
import sys
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from figwright.build.libraries import Libraries
from figwright.build.syntax import Dotted, Outline, Statement, outline
from figwright.project.files import PACKAGE, Folder, digest, digest_of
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


class _Module(NamedTuple):
    outline: Outline
    file: str
    digest: str
    own: bool


class Fingerprints:
    def __init__(self, root: Path, memo: Memo) -> None:
        self._project, self._memo = Folder(root), memo
        self._libraries = Libraries(memo)
        self.module = cache(self._module)
        self._of = cache(self._remembered)
        # Each file is read once, so that an answer is remembered under the bytes that it came from.
        self._read_package = cache(Folder(PACKAGE.parent).read)

    def measuring(self, kind: Kind) -> Fingerprint:
        name = _module_name(kind)
        return self._of((*name, "Settings"), (*name, "measure"), ("numpy",))

    def drawing(self, kind: Kind) -> Fingerprint | None:
        """None for a kind that draws nothing."""
        name = _module_name(kind)
        if not _Walk(self).binds(name, "draw"):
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
        files, own = _modules_below(PACKAGE.parent, PACKAGE.name), _modules_below(self._project.root, KINDS)
        return digest_of([(file, digest(self._read_package(file) or b"")) for file in files], own)

    def _fingerprint(self, *entry_points: Dotted) -> Fingerprint:
        walk = _Walk(self)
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

    def _module(self, name: Dotted) -> _Module | None:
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

    def _outlined(self, source: bytes, file: str, package: Dotted, own: bool) -> _Module:
        content = digest(source)
        found = self._memo.recall(
            ("outline", package, content), lambda: outline(syntax_tree(source, file), package)
        )
        return _Module(found, file, content, own)


def _modules_below(root: Path, folder: str) -> list[str]:
    found = []
    for parent, folders, names in os.walk(root / folder, followlinks=True):
        folders[:] = [name for name in folders if name.isidentifier() and name != "__pycache__"]
        inside = parent.removeprefix(f"{root}/")
        found += [f"{inside}/{name}" for name in names if name.endswith(".py")]
    return sorted(found)


def _module_name(kind: Kind) -> Dotted:
    return ("figwright", "kinds", kind.name) if kind.built_in else (_OWN_KIND + kind.name,)


class _Walk:
    """Follows full names to the statements that define them, and on to the names that those use."""

    def __init__(self, fingerprints: Fingerprints) -> None:
        self.find = fingerprints.module
        self.modules: dict[Dotted, _Module] = {}
        self.reached: set[tuple[Dotted, int]] = set()
        self.aliases: set[tuple[Dotted, str, Dotted]] = set()
        self.libraries: set[str] = set()
        self.waiting: list[Dotted] = []

    def binds(self, name: Dotted, key: str, depth: int = 0) -> bool:
        if depth > 20 or not (module := self.find(name)):
            return False
        found = module.outline
        return (
            key in found["definitions"]
            or key in found["aliases"]
            or any(self.binds(home, key, depth + 1) for home in found["starred"])
        )

    def finish(self, entry_points: list[Dotted]) -> None:
        self.waiting, seen = entry_points, set()
        while self.waiting:
            # Cut short, since `from a import b` in a package's own __init__ can name itself for ever.
            if (dotted := self.waiting.pop()[:12]) and dotted not in seen:
                seen.add(dotted)
                if self.load(dotted[:1]):
                    self.follow(dotted[:1], dotted[1:])
                elif dotted[0] not in sys.stdlib_module_names:
                    self.libraries.add(dotted[0])

    def load(self, name: Dotted) -> bool:
        """Take in what importing a module does, whichever of its names is then used."""
        if name in self.modules:
            return True
        if not (module := self.find(name)):
            return False
        self.modules[name] = module
        for index, statement in enumerate(module.outline["statements"]):
            if statement["acts"] or (module.own and self.changes_state(name, statement)):
                self.reach(name, index)
        for imported in module.outline["imported"] if module.own else []:
            if imported and imported[0] != "figwright":
                for length in range(len(imported)):
                    self.load(imported[: length + 1])
        return True

    def changes_state(self, name: Dotted, statement: Statement) -> bool:
        """The project's code may change anything, as a registry's decorator does. So may a random draw."""
        found, callees = self.modules[name].outline, statement["calls_on_import"]
        homes = [home for each in callees for home in found["aliases"].get(each, found["starred"])]
        return (
            any(callee in found["definitions"] for callee in callees)
            or any(home and (module := self.find(home[:1])) and module.own for home in homes)
            or (bool(callees) and any("random" in dotted for dotted in [*homes, *statement["uses"]]))
        )

    def follow(self, name: Dotted, attributes: Dotted) -> None:
        if not attributes:
            self.reach_all(name)
        elif self.load((*name, attributes[0])):
            self.use(name, attributes)
            self.follow((*name, attributes[0]), attributes[1:])
        elif not self.use(name, attributes):
            self.use(name, ("__getattr__",))

    def use(self, name: Dotted, dotted: Dotted) -> bool:
        """Reach whatever a name of this module may stand for. False if the module does not bind it."""
        found, key = self.modules[name].outline, dotted[0]
        for index in found["definitions"].get(key, []):
            self.reach(name, index)
        if self.modules[name].own and key in found["definitions"]:
            for index, statement in enumerate(found["statements"]):
                if key in statement["passes_on_import"]:
                    self.reach(name, index)
        for target in found["aliases"].get(key, []):
            self.aliases.add((name, key, target))
            self.waiting.append(target + dotted[1:])
        for home in found["starred"]:
            self.aliases.add((name, "*", home))
            self.waiting.append(home + dotted)
        return key in found["definitions"] or key in found["aliases"]

    def reach(self, name: Dotted, index: int) -> None:
        if (name, index) in self.reached:
            return
        self.reached.add((name, index))
        statement = self.modules[name].outline["statements"][index]
        self.waiting += statement["imports"]
        for dotted in statement["uses"]:
            self.use(name, dotted)
        if statement["reflects"] and self.modules[name].own:
            self.reach_all(name)

    def reach_all(self, name: Dotted) -> None:
        found = self.modules[name].outline
        for index in range(len(found["statements"])):
            self.reach(name, index)
        for key in found["aliases"]:
            self.use(name, (key,))
        self.waiting += found["starred"]
        # A package that is handed around whole carries the submodules that anyone has imported.
        for module in list(self.modules.values()):
            self.waiting += [path for path in module.outline["imported"] if path[: len(name)] == name]
