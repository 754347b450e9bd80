"""The keys of a YAML mapping, checked without pydantic, which a build with nothing to do never loads."""

from collections.abc import Iterable
from typing import Any

from figwright.project.nodes import Node
from figwright.project.passage import Passage
from figwright.project.problems import Problems, suggestion


def described(value: object) -> str:
    """A value as a message names it."""
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    if value is None or isinstance(value, bool):
        return {None: "nothing", True: "true", False: "false"}[value]
    return f'"{value[:60]}"' if isinstance(value, str) else repr(value)


class Fields:
    """A wrong value goes to `problems` and reads as the default, so that the rest is checked too."""

    def __init__(self, node: Node, owner: str, allowed: Iterable[str] | None, problems: Problems) -> None:
        self.node, self.owner, self.problems = node, owner, problems
        self.nodes: dict[str, Node] = node.value if isinstance(node.value, dict) else {}
        if not isinstance(node.value, dict | None):
            problems.add(
                node.place, f"{owner} must be a mapping of keys to values, not {described(node.value)}"
            )
        for key, child in self.nodes.items():
            if allowed is not None and key not in allowed and not key.startswith("."):
                problems.add(child.start, f'{owner} has no key "{key}". {suggestion(key, allowed)}')

    def require(self, *keys: str) -> None:
        for key in keys:
            if self.child(key).value is None and isinstance(self.node.value, dict | None):
                self.problems.add(self.node.start, f'{self.owner} needs "{key}"')

    def child(self, key: str) -> Node:
        return self.nodes.get(key) or Node(None, self.node.start)

    def refuse(self, key: str, wanted: str) -> None:
        node = self.child(key)
        self.problems.add(node.start, f'"{key}" must be {wanted}, not {described(node.value)}')

    def mapping(self, key: str, allowed: Iterable[str] | None = None) -> Fields:
        return Fields(self.child(key), f'"{key}"', allowed, self.problems)

    def passage(self, key: str) -> Passage | None:
        node = self.child(key)
        if isinstance(node.value, int | float):
            return Passage(node.as_written, node.place, node.as_written)
        return node.passage() if self._value(key, (str,), "text", None) is not None else None

    def text(self, key: str, default: str = "") -> str:
        return passage.text if (passage := self.passage(key)) else default

    def flag(self, key: str) -> bool:
        return self._value(key, (bool,), "true or false", False)

    def whole_number(self, key: str, default: int) -> int:
        wanted = "a whole number, zero or more"
        if (value := self._value(key, (int,), wanted, default)) < 0:
            self.refuse(key, wanted)
        return value

    def positive_number(self, key: str, default: float) -> float:
        wanted = "a number above zero"
        if not (value := self._value(key, (int, float), wanted, default)) > 0:
            self.refuse(key, wanted)
        return value

    def choice(self, key: str, choices: tuple[str, ...]) -> str:
        """One of `choices`, the first by default."""
        if (value := self.text(key, choices[0])) not in choices:
            self.refuse(key, " or ".join(choices))
        return value

    def items(self, key: str) -> list[Node]:
        return self._value(key, (list,), "a list", [])

    def passages(self, key: str) -> list[Passage]:
        """A list of texts, or just one."""
        child = self.child(key)
        nodes = [child] if isinstance(child.value, str) else self.items(key)
        for node in nodes:
            if not isinstance(node.value, str):
                self.problems.add(node.place, f'"{key}" must list texts, not {described(node.value)}')
        return [node.passage() for node in nodes if isinstance(node.value, str)]

    def _value(self, key: str, types: tuple[type, ...], wanted: str, default: Any) -> Any:
        value = self.child(key).value
        if type(value) in types:
            return value
        if value is not None:
            self.refuse(key, wanted)
        return default
