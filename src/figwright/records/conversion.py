"""From what `measure` returns to the plain values of a record, and back to what `draw` is given."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

import numpy as np

from figwright.records.record import RECORD, WIDTHS, Tolerance, child_name, is_group
from figwright.records.values import Attachment, Tolerated

RESERVED_NAMES = ("settings", "at")
ATTACHMENT_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,80}\.[A-Za-z0-9]+")


class UnrecordableResult(TypeError):
    """`measure` returned something that a record cannot hold."""


@dataclass
class Converted:
    results: dict[str, Any] = field(default_factory=dict)
    tolerances: dict[str, Tolerance] = field(default_factory=dict)
    attachments: dict[str, bytes] = field(default_factory=dict)

    def plain(self, value: Any, name: str, tolerance: Tolerance) -> Any:
        while isinstance(value, Tolerated):
            value, tolerance = value.value, value.tolerance
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        if isinstance(value, Mapping):
            return self._mapping(value, name, tolerance)
        if isinstance(value, list | tuple | range):
            return self._list(value, name, tolerance)
        if isinstance(value, Attachment):
            return self._attachment(value, name)
        if tolerance:
            self.tolerances[name] = tolerance
        return _scalar(value, name)

    def _mapping(self, mapping: Mapping[Any, Any], name: str, tolerance: Tolerance) -> dict[str, Any]:
        plain = {}
        for key, value in mapping.items():
            if (text := str(key)).startswith("$") or text in plain:
                raise UnrecordableResult(f'the result name "{text}" is repeated or starts with "$"')
            plain[text] = self.plain(value, child_name(name, text), tolerance)
        return plain

    def _list(self, items: Any, name: str, tolerance: Tolerance) -> list[Any]:
        names = [child_name(name, index) for index in range(len(items))]
        plain = [self.plain(item, each, tolerance) for item, each in zip(items, names, strict=True)]
        shared = self.tolerances.get(names[0]) if names else None
        if shared and all(self.tolerances.get(each) == shared for each in names) and not is_group(plain):
            for each in names:
                del self.tolerances[each]
            self.tolerances[name] = shared
        return plain

    def _attachment(self, attachment: Attachment, name: str) -> dict[str, str]:
        taken = {RECORD, *WIDTHS, *map(str.lower, self.attachments)}
        if not ATTACHMENT_NAME.fullmatch(attachment.name) or attachment.name.lower() in taken:
            raise UnrecordableResult(
                f'the attachment "{name}" needs a plain file name of its own, such as "factors.csv", '
                f'not "{attachment.name}"'
            )
        self.attachments[attachment.name] = attachment.content
        return {"$file": attachment.name, "sha256": sha256(attachment.content).hexdigest()}


def convert(returned: object) -> Converted:
    if not isinstance(returned, Mapping):
        raise UnrecordableResult(f"measure must return a mapping of results, not {type(returned).__name__}")
    for name in RESERVED_NAMES:
        if name in returned:
            raise UnrecordableResult(f'a result cannot be named "{name}", which captions and claims use')
    converted = Converted()
    converted.results = converted.plain(returned, "", {})
    return converted


def with_arrays(value: Any) -> Any:
    """The same results, with each rectangular list of numbers as an array."""
    if isinstance(value, dict):
        return {key: with_arrays(item) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    if all(isinstance(item, int | float) for item in value):
        return np.array(value)
    items = [with_arrays(item) for item in value]
    if all(isinstance(item, np.ndarray) and item.shape == items[0].shape for item in items):
        return np.array(items)
    return items


def _scalar(value: object, name: str) -> object:
    if isinstance(value, float):
        # Adding zero drops the sign of −0, and the largest floats would round up to infinity.
        rounded = float(f"{value:.10g}") + 0.0
        return rounded if math.isfinite(rounded) else value
    if value is None or isinstance(value, int | str):
        return value
    raise UnrecordableResult(
        f'the result "{name}" is a {type(value).__name__}. A record holds real numbers, booleans, text, '
        "None, lists, arrays and mappings."
    )
