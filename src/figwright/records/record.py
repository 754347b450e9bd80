"""A run's record, and its form as strict JSON with a scalar or a series on each line."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

FORMAT = 1
RECORD = "results.json"
WIDE, NARROW = "figure.svg", "figure-narrow.svg"
WIDTHS = {WIDE: 640, NARROW: 340}

Tolerance = dict[str, Any]


class UnreadableRecord(ValueError):
    """The text is not a record that this version can read."""


@dataclass(frozen=True)
class Record:
    kind: str
    seed: int
    settings: dict[str, Any]
    results: dict[str, Any]
    tolerances: dict[str, Tolerance]
    """By the name of a value, such as `border.error` or `error[3]`. A series' holds for its entries."""

    def to_bytes(self) -> bytes:
        return (_layout(encoded({"format": FORMAT, **vars(self)})) + "\n").encode()

    @classmethod
    def from_bytes(cls, content: bytes) -> Record:
        try:
            fields = json.loads(content, object_hook=_decoded)
            version = fields.pop("format")
            if version == FORMAT:
                record = cls(**fields)
                parts = record.settings, record.results, record.tolerances
                bounds = [bound for each in record.tolerances.values() for bound in each.values()]
                if all(isinstance(part, dict) for part in parts) and all(bound >= 0 for bound in bounds):
                    return record
            newer = version > FORMAT
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise UnreadableRecord(f"the record is damaged ({error})") from None
        if newer:
            raise UnreadableRecord(
                f"the record has the newer format {version}, and this figwright reads format {FORMAT}. "
                "Upgrade figwright."
            )
        raise UnreadableRecord(f"the record is damaged (it is not laid out as format {FORMAT})")


def child_name(parent: str, key: str | int) -> str:
    if isinstance(key, int):
        return f"{parent}[{key}]"
    return f"{parent}.{key}" if parent else key


def is_attachment(value: object) -> bool:
    return isinstance(value, dict) and "$file" in value


def is_group(value: object) -> bool:
    """Whether a value is made of named values. Anything else is a scalar, a series or an attachment."""
    if isinstance(value, list):
        return any(isinstance(item, dict) or is_group(item) for item in value)
    return isinstance(value, dict) and bool(value) and not is_attachment(value)


def named_values(group: Any, parent: str = "") -> Iterator[tuple[str, Any]]:
    """Every scalar, series and attachment in a group, under its full name."""
    for key, value in group.items() if isinstance(group, dict) else enumerate(group):
        if is_group(value):
            yield from named_values(value, child_name(parent, key))
        else:
            yield child_name(parent, key), value


def encoded(value: Any) -> Any:
    """The value in strict JSON, which has no NaN or infinity."""
    if isinstance(value, dict):
        return {key: encoded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [encoded(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {"$float": repr(value)}
    return value


def _decoded(mapping: dict[str, Any]) -> Any:
    return float(mapping["$float"]) if "$float" in mapping else mapping


def _layout(value: Any, indent: str = "") -> str:
    inner = indent + "  "
    if isinstance(value, dict) and _is_container(value):
        lines = [f"{inner}{_layout(key)}: {_layout(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and any(map(_is_container, value)):
        return "[\n" + ",\n".join(inner + _layout(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _is_container(value: object) -> bool:
    return (
        isinstance(value, list | dict) and bool(value) and not (isinstance(value, dict) and "$float" in value)
    )
