"""Following full names to the statements that define them, and on to the names that those use."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from figwright.build.fingerprints.syntax import Dotted, Outline, Statement


class Module(NamedTuple):
    outline: Outline
    file: str
    digest: str
    own: bool
    """It is the project's, and not figwright's."""


class Walk:
    """`find` gives the module of a name, or None for a library."""

    def __init__(self, find: Callable[[Dotted], Module | None]) -> None:
        self.find = find
        self.modules: dict[Dotted, Module] = {}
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
