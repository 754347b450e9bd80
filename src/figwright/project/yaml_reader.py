"""YAML with the scalars of version 1.2, as nodes that know their place."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import yaml

from figwright.project.nodes import Node
from figwright.project.problems import Failure, Place, Problems, bad_input

MOST_DEPTH = 40
MOST_VALUES = 1_000_000

_WORDS: dict[str, Any] = {"": None, "~": None, ".NaN": float("nan")}
_NOT_FINITE = [(word, float(word.replace(".", ""))) for word in (".inf", "+.inf", "-.inf", ".nan")]
for _word, _value in (("null", None), ("true", True), ("false", False), *_NOT_FINITE):
    _WORDS |= dict.fromkeys((_word, _word.title(), _word.upper()), _value)
_INTEGER = re.compile(r"[-+]?[0-9]{1,4000}")
_OTHER_BASE = re.compile(r"0x[0-9a-fA-F]{1,100}|0o[0-7]{1,100}")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")


def parse(text: str, file: str, problems: Problems, first_line: int = 1) -> Node:
    """Read one document. Repeated keys go to `problems`; what cannot be read at all is a failure."""
    reader = _Reader(text, file, first_line, problems)
    try:
        return reader.document()
    except yaml.MarkedYAMLError as error:
        raise reader.syntax_error(error) from None
    except yaml.reader.ReaderError as error:
        place = Place(file, first_line).after(text[: text.find(chr(error.character))])
        raise bad_input(place, f"this is not valid YAML: {error.reason}") from None


class _Reader:
    """Builds nodes from the parser's events, since its own composer has no limit on depth."""

    def __init__(self, text: str, file: str, first_line: int, problems: Problems) -> None:
        self.text, self.file, self.first_line, self.problems = text, file, first_line, problems
        self.events: Iterator[Any] = yaml.parse(text, yaml.CSafeLoader)
        self.anchors: dict[str, Node] = {}

    def place(self, mark: Any) -> Place:
        return Place(self.file, mark.line + self.first_line, mark.column + 1)

    def document(self) -> Node:
        documents = (event for event in self.events if isinstance(event, yaml.DocumentStartEvent))
        if next(documents, None) is None:
            return Node(None, Place(self.file, self.first_line))
        root = self.node(next(self.events), 0)
        for extra in documents:
            if self.node(next(self.events), 0).value is not None:
                raise bad_input(self.place(extra.start_mark), 'a file holds one document. Remove this "---".')
        return root

    def node(self, event: Any, depth: int) -> Node:
        place = self.place(event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise bad_input(place, f'no finished anchor "&{event.anchor}" stands above in this file')
            return replace(self.anchors[event.anchor])
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise bad_input(place, f'tags such as "{event.tag}" are not allowed. Write a plain value.')
        if hasattr(event, "value"):
            value = event.value if event.style or event.tag else _scalar(event.value)
            node = Node(value, place, self.text[event.start_mark.index : event.end_mark.index])
        else:
            node = self.collection(event, place, depth)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def collection(self, start: Any, place: Place, depth: int) -> Node:
        children = []
        while depth < MOST_DEPTH and not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            children.append(self.node(event, depth + 1))
        height = 1 + max((child.depth for child in children), default=0)
        size = 1 + sum(child.size for child in children)
        if depth + height > MOST_DEPTH:
            raise bad_input(place, f"this is nested deeper than the limit of {MOST_DEPTH} levels")
        if size > MOST_VALUES:
            raise bad_input(
                place, f"with its aliases written out, this is over the limit of {MOST_VALUES:,} values"
            )
        value = self.mapping(children) if isinstance(start, yaml.MappingStartEvent) else children
        return Node(value, place, size=size, depth=height)

    def mapping(self, children: list[Node]) -> dict[str, Node]:
        own: dict[str, Node] = {}
        for key, node in zip(children[::2], children[1::2], strict=True):
            if isinstance(key.value, list | dict):
                raise bad_input(
                    key.place, 'a key must be a name. Put quotes around text that starts with "{{".'
                )
            name = key.value if isinstance(key.value, str) else key.as_written
            if name in own:
                self.problems.add(
                    key.place, f'"{name}" is given twice: here and at {own[name].start}. Keep one.'
                )
            else:
                node.key_place = key.place
                own[name] = node
        if (merge := own.pop("<<", None)) is None:
            return own
        merged: dict[str, Node] = {}
        for source in merge.value if isinstance(merge.value, list) else [merge]:
            if not isinstance(source.value, dict):
                raise bad_input(merge.start, '"<<" merges mappings, as in "<<: *shared"')
            merged |= {name: node for name, node in source.value.items() if name not in merged}
        return merged | own

    def syntax_error(self, error: yaml.MarkedYAMLError) -> Failure:
        place = self.place(error.problem_mark)
        message = f"this is not valid YAML: {error.problem}"
        if error.context and error.context_mark:
            message += f" ({error.context}, from line {self.place(error.context_mark).line})"
        lines, row = self.text.split("\n"), place.line - self.first_line
        line = "".join(lines[row : row + 1])
        if "\t" in line:
            message += ". Indent with spaces, not tabs."
        elif "\xa0" in "".join(lines[max(row - 1, 0) : row + 1]):
            message += ". Replace the no-break space here, or on the line above, by a plain one."
        elif "{{" in line or line.count(": ") > 1:
            message += '. Put quotes around text that starts with "{{" or holds ": ".'
        return bad_input(place, message)


def _scalar(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    if _OTHER_BASE.fullmatch(text):
        return int(text, 0)
    return float(text) if _FLOAT.fullmatch(text) else text
