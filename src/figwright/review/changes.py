"""What differs between two records of one run."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from figwright.project.runs import MISSING
from figwright.records.record import Record, Tolerance, child_name, named_values
from figwright.records.tolerance import (
    DEFAULT_RELATIVE,
    NOISE_FACTOR,
    NOISE_FLOOR,
    is_number,
    moved_entries,
)

_EXACT = {"rel": 0}


class Change(NamedTuple):
    """A side on which the name does not exist is MISSING."""

    name: str
    old: Any
    new: Any


class Move(NamedTuple):
    value: Change
    entries: list[Change]
    """Those that moved, among the entries that both sides have. A scalar is its own entry."""
    is_noise: bool = False

    @property
    def worst(self) -> Change:
        return max(self.entries, key=_severity)


@dataclass
class RunChanges:
    run: str
    settings: list[Change]
    """With the kind and the seed."""
    moves: list[Move] = field(default_factory=list)
    loosened: list[Change] = field(default_factory=list)
    steady: int = 0
    """How many values stayed within tolerance."""

    def __bool__(self) -> bool:
        return bool(self.settings or self.moves or self.loosened)


def compare_records(run: str, old: Record, new: Record) -> RunChanges:
    changes = RunChanges(run, list(_changed_settings(old, new)))
    for value in _paired(old.results, new.results):
        if move := _move(value, old.tolerances, new.tolerances):
            changes.moves.append(move)
        else:
            changes.steady += 1
        if old.tolerances != new.tolerances and MISSING not in value:
            loosened = [each for each in _tolerances(value, old, new) if _is_looser(each.new, each.old)]
            changes.loosened += loosened[:1]
    return changes


def is_finite(value: Any) -> bool:
    return is_number(value) and (isinstance(value, int) or math.isfinite(value))


def _paired(old: dict[str, Any], new: dict[str, Any], parent: str = "") -> list[Change]:
    before, after = dict(named_values(old, parent)), dict(named_values(new, parent))
    return [Change(name, before.get(name, MISSING), after.get(name, MISSING)) for name in after | before]


def _changed_settings(old: Record, new: Record) -> Iterator[Change]:
    declared = [Change("kind", old.kind, new.kind), Change("seed", old.seed, new.seed)]
    for change in declared + _paired(old.settings, new.settings, "settings"):
        if change.old != change.new and any(moved_entries(*change, {}, _EXACT)):
            yield change


def _move(value: Change, *both: dict[str, Tolerance]) -> Move | None:
    """A value must stay within the tolerances of both sides, so that loosening one hides nothing."""
    name, old, new = value
    if MISSING in value:
        return Move(value, [])
    if old == new and repr(old) == repr(new):
        return None
    resized = isinstance(old, list) and isinstance(new, list) and len(old) != len(new)
    if resized:
        old, new = old[: len(new)], new[: len(old)]
    entries = {
        entry[0]: Change(*entry)
        for tolerances in (both[:1] if both[0] == both[1] else both)
        for entry in moved_entries(name, old, new, tolerances)
    }
    if not (entries or resized):
        return None
    return Move(value, list(entries.values()), all(each.get(name, {}).get("noise") for each in both))


def _severity(entry: Change) -> float:
    _, old, new = entry
    if not (is_finite(old) and is_finite(new)):
        return math.inf
    # As a ratio, since 1 − old/new cannot tell twenty decades from thirty.
    small, large = sorted((abs(old), abs(new)))
    if not small or (old < 0) != (new < 0):
        return math.log(large) + 1e9
    return math.log(large) - math.log(small)


def _tolerances(value: Change, old: Record, new: Record, inherited: Change | None = None) -> Iterator[Change]:
    """The old and new tolerance of each entry, under the name at which either was declared."""
    name = value.name
    held = inherited or Change(name, {}, {})
    if name in old.tolerances or name in new.tolerances:
        held = Change(name, old.tolerances.get(name, held.old), new.tolerances.get(name, held.new))
    if isinstance(value.old, list) and isinstance(value.new, list):
        for index, pair in enumerate(zip(value.old, value.new, strict=False)):
            yield from _tolerances(Change(child_name(name, index), *pair), old, new, held)
    else:
        yield held


def _is_looser(one: Tolerance, other: Tolerance) -> bool:
    return any(a > b for a, b in zip(_bounds(one), _bounds(other), strict=True))


def _bounds(tolerance: Tolerance) -> tuple[float, float]:
    if tolerance.get("noise"):
        return 1 - 1 / NOISE_FACTOR, NOISE_FLOOR * NOISE_FACTOR
    return tolerance.get("rel", DEFAULT_RELATIVE), tolerance.get("abs", 0)
