"""When two values, or two records, are the same."""

import math
from collections.abc import Iterator
from typing import Any, TypeGuard

from figwright.records.record import Record, Tolerance, child_name, named_values

DEFAULT_RELATIVE = 1e-8
NOISE_FLOOR = 1e-16
NOISE_FACTOR = 100


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def allowance(value: float, tolerance: Tolerance) -> float:
    """How far a finite number may move and still be the same, noise aside."""
    relative = tolerance.get("rel", 0 if isinstance(value, int) else DEFAULT_RELATIVE)
    return max(relative and relative * abs(value), tolerance.get("abs", 0))


def same_scalar(old: Any, new: Any, tolerance: Tolerance) -> bool:
    if not (is_number(old) and is_number(new)):
        return type(old) is type(new) and old == new
    if old == new or (old != old and new != new):
        return True
    if any(isinstance(value, float) and not math.isfinite(value) for value in (old, new)):
        return False
    if tolerance.get("noise"):
        small, large = sorted(max(abs(value), NOISE_FLOOR) for value in (old, new))
        return large <= small * NOISE_FACTOR
    return abs(new - old) <= max(allowance(old, tolerance), allowance(new, tolerance))


def moved_entries(
    name: str, old: Any, new: Any, tolerances: dict[str, Tolerance], inherited: Tolerance | None = None
) -> Iterator[tuple[str, Any, Any]]:
    """The entries of a value that are not the same. A series that changed its length counts as one."""
    tolerance = tolerances.get(name, inherited or {})
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from moved_entries(child_name(name, index), before, after, tolerances, tolerance)
    elif not same_scalar(old, new, tolerance):
        yield name, old, new


def same_results(old: Record, new: Record) -> bool:
    """Whether names and tolerances are equal, and every value is the same."""
    before, after = dict(named_values(old.results)), dict(named_values(new.results))
    return (
        before.keys() == after.keys()
        and old.tolerances == new.tolerances
        and not any(any(moved_entries(name, before[name], after[name], old.tolerances)) for name in before)
    )
