"""A change in words, with enough digits to see it."""

import json
from decimal import Decimal
from typing import Any, NamedTuple

from figwright.project.runs import MISSING
from figwright.records.formatting import USUAL_DIGITS, significant, written
from figwright.records.record import Tolerance, is_attachment
from figwright.records.tolerance import DEFAULT_RELATIVE, is_number
from figwright.review.changes import Change, Move, RunChanges, is_finite

_NO_VALUE = "—"
_NOISE = {"noise": True}
_LONGEST_SERIES_SHOWN = 4
_LONGEST_SETTING_SHOWN = 60


class Row(NamedTuple):
    name: str
    old: str
    new: str
    remark: str = ""


def rows_of(changes: RunChanges) -> list[Row]:
    return [
        *map(_setting_row, changes.settings),
        *(row for move in changes.moves for row in _move_rows(move)),
        *(Row(name, _bound(old), _bound(new), "tolerance loosened") for name, old, new in changes.loosened),
    ]


def _setting_row(change: Change) -> Row:
    old, new = (_NO_VALUE if side is MISSING else json.dumps(side, ensure_ascii=False) for side in change[1:])
    if max(len(old), len(new)) <= _LONGEST_SETTING_SHOWN:
        return Row(change.name, old, new)
    first = next((index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), 0)
    start = max(0, first - _LONGEST_SETTING_SHOWN // 3)
    return Row(change.name, _excerpt(old, start), _excerpt(new, start))


def _excerpt(text: str, start: int) -> str:
    end = start + _LONGEST_SETTING_SHOWN
    return f"{'…' if start else ''}{text[start:end]}{'…' if text[end:] else ''}"


def _move_rows(move: Move) -> list[Row]:
    """A series is summed up by its length, if that changed, and by its worst point."""
    name, old, new = move.value
    if MISSING in move.value:
        return [Row(name, _value(old), _value(new), "added" if old is MISSING else "removed")]
    if not (isinstance(old, list) and isinstance(new, list)):
        return [_entry_row(move.value, move.is_noise)]
    rows = [] if len(old) == len(new) else [Row(name, _value(old), _value(new), "length changed")]
    if move.entries:
        row, shared = _entry_row(move.worst, move.is_noise), min(_size(old), _size(new))
        extent = f"{'worst of ' if len(move.entries) > 1 else ''}{len(move.entries):,} moved in {shared:,}"
        rows.append(row._replace(remark=", ".join(filter(None, (row.remark, extent)))))
    return rows


def _entry_row(entry: Change, is_noise: bool) -> Row:
    name, old, new = entry
    if not (is_finite(old) and is_finite(new)):
        return Row(name, _value(old), _value(new))
    if is_noise:
        return Row(name, significant(old, _NOISE), significant(new, _NOISE), "rounding error")
    before, after = Decimal(repr(old)), Decimal(repr(new))
    # Down to the second digit of the difference.
    digits = max(before.copy_abs(), after.copy_abs()).adjusted() - (after - before).adjusted() + 2
    return Row(name, _number(old, digits), _number(new, digits), _relative_change(before, after))


def _number(value: float, digits: int) -> str:
    digits = max(digits, USUAL_DIGITS)
    if isinstance(value, int) or float(f"{value:.{USUAL_DIGITS}g}") == value:
        return significant(value)
    return significant(value, {"rel": 0}, digits)


def _relative_change(old: Decimal, new: Decimal) -> str:
    if not old:
        return "from zero"
    ratio = abs(new / old)
    if (old < 0) == (new < 0) and ratio and not 0.1 < ratio < 10:
        return f"×{_briefly(ratio)}" if ratio > 1 else f"÷{_briefly(1 / ratio)}"
    return f"{'+' if new > old else '−'}{_briefly(100 * abs((new - old) / old))}%"


def _briefly(size: Decimal) -> str:
    rounded = Decimal(f"{size:.{USUAL_DIGITS - 1}e}").normalize()
    return f"{rounded:f}" if -7 < rounded.adjusted() < 6 else written(rounded)


def _value(value: Any) -> str:
    if value is MISSING:
        return _NO_VALUE
    if is_attachment(value):
        return f"{value['$file']} ({str(value.get('sha256'))[:8]})"
    if isinstance(value, list):
        short = _size(value) <= _LONGEST_SERIES_SHOWN
        return f"[{', '.join(map(_value, value))}]" if short else f"{len(value):,} entries"
    return significant(value) if is_number(value) else json.dumps(value, ensure_ascii=False)


def _size(value: Any) -> int:
    return sum(map(_size, value)) if isinstance(value, list) else 1


def _bound(tolerance: Tolerance) -> str:
    if tolerance.get("noise"):
        return "noise"
    bounds = tolerance or {"rel": DEFAULT_RELATIVE}
    return ", ".join(f"{name} {significant(bound)}" for name, bound in bounds.items())
