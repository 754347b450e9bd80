"""A record as rows of text, for an experiment's page and the terminal."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from figwright.pages.expressions.values import Attached, as_text, row_anchor, sourced
from figwright.records.record import Record, Tolerance, child_name, is_attachment, named_values
from figwright.records.tolerance import is_number

_ENTRIES_SHOWN = 12


class Row(NamedTuple):
    anchor: str
    name: str
    value: str
    tolerance: str
    href: str


def rows(run: str, record: Record, part: str) -> Iterator[Row]:
    """The `settings` or the `results`."""
    prefix = "settings" if part == "settings" else ""
    for name, value in named_values(getattr(record, part), prefix):
        if is_attachment(value):
            file = Attached(run, value["$file"])
            yield Row(row_anchor(run, name), name, file.file, "", file.href)
        else:
            text = _text(name, value, record.tolerances, None)
            tolerance = _in_words(record.tolerances.get(name, {}))
            yield Row(row_anchor(run, name), name.removeprefix(f"{prefix}."), text, tolerance, "")


def _text(name: str, value: Any, tolerances: dict[str, Tolerance], inherited: Tolerance | None) -> str:
    tolerance = tolerances.get(name, inherited)
    if isinstance(value, list):
        shown = range(len(value)) if len(value) <= _ENTRIES_SHOWN else [0, 1, 2, 3, len(value) - 1]
        texts = [_text(child_name(name, index), value[index], tolerances, tolerance) for index in shown]
        if len(texts) < len(value):
            texts.insert(-1, f"… {len(value) - len(texts)} more …")
        return f"[{', '.join(texts)}]"
    if is_number(value):
        value = sourced(value, tolerance)
    return "{}" if value == {} else as_text(value)


def _in_words(tolerance: Tolerance) -> str:
    if tolerance.get("noise"):
        return "rounding noise"
    forms = {"rel": "±{} of itself", "abs": "±{}"}
    return " or ".join(forms[key].format(as_text(bound)) for key, bound in tolerance.items())
