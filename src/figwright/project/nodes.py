"""The values of a YAML file, each with its place."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from figwright.project.files import digest
from figwright.project.memo import Memo
from figwright.project.passage import Passage
from figwright.project.problems import Place, Problems
lazy from figwright.project.yaml_reader import parse


@dataclass(slots=True)
class Node:
    value: Any
    """A scalar, a list of nodes, or a dictionary of nodes by key."""
    place: Place
    as_written: str = ""
    key_place: Place | None = None
    size: int = 1
    depth: int = 0

    @property
    def start(self) -> Place:
        """Where its key stands, if it has one."""
        return self.key_place or self.place

    def plain(self) -> Any:
        return _below(self.value, Node.plain)

    def passage(self) -> Passage:
        return Passage(self.value.strip(), self.place, self.as_written)

    def nearest(self, path: Iterable[str | int]) -> Node:
        """The deepest node on a path. Steps that are not in the file are passed over."""
        node = self
        for step in path:
            if isinstance(node.value, dict):
                node = node.value.get(step, node)
            elif isinstance(node.value, list) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
        return node


def read_yaml(text: str, file: str, memo: Memo, problems: Problems, first_line: int = 1) -> Node:
    """Remembered, since importing PyYAML and parsing would be a fifth of a build with nothing to do."""

    def parsed() -> tuple[Any, list[tuple[int, int, str]]]:
        found = Problems()
        root = parse(text, file, found, first_line)
        return _packed(root), [(place.line, place.column, message) for place, message, _ in found if place]

    root, faults = memo.recall(("yaml", file, first_line, digest(text.encode())), parsed)
    for line, column, message in faults:
        problems.add(Place(file, line, column), message)
    return _unpacked(root)


def _packed(node: Node) -> tuple[Any, ...]:
    value = _below(node.value, _packed)
    return value, tuple(node.place), node.as_written, node.key_place and tuple(node.key_place)


def _unpacked(packed: tuple[Any, ...]) -> Node:
    value, place, as_written, key_place = packed
    return Node(_below(value, _unpacked), Place(*place), as_written, key_place and Place(*key_place))


def _below(value: Any, convert: Callable[[Any], Any]) -> Any:
    """A collection with each of its entries converted. A scalar stays as it is."""
    if isinstance(value, dict):
        return {key: convert(entry) for key, entry in value.items()}
    return [*map(convert, value)] if isinstance(value, list) else value
