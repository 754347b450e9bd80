"""From values to places along an axis: its limits, its ticks and their labels."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Any

import numpy as np

from figwright.charts import lettering
from figwright.charts.lettering import LINE, number, power_of_ten

Values = Any
"""A number, or a list or array of them, in which None and NaN stand for missing ones."""

_ZERO_SLOT = 0.1


@dataclass(frozen=True)
class Axis:
    """What an axis shows. Where only the title matters, charts take a plain string."""

    title: str = ""
    log: bool = False
    limits: tuple[float | None, float | None] = (None, None)
    ticks: Sequence[float] | np.ndarray | Mapping[Any, str] | None = None
    percent: bool = False
    floor: float | None = None
    """Smaller values are drawn at this one: 1e-16 for rounding errors."""

    def spell(self, value: float, digits: int = 3) -> str:
        in_percent = self.percent and math.isfinite(value)
        return number(100 * value, digits) + "%" if in_percent else number(value, digits)


def log(title: str = "", **options: Any) -> Axis:
    """A logarithmic axis. Zeros get a place of their own below the rest; negative values are left out."""
    return Axis(title, log=True, **options)


def as_axis(axis: Axis | str) -> Axis:
    return axis if isinstance(axis, Axis) else Axis(axis)


def floats(values: Values) -> np.ndarray:
    return np.atleast_1d(np.asarray(values, dtype=float))


class Scale:
    """An axis fitted to its values, and laid between two pixel positions."""

    def __init__(self, axis: Axis, values: Iterable[np.ndarray], *, snug: bool = False) -> None:
        """A snug scale ends where the values do; another goes on to round numbers."""
        self.axis = axis
        self.start, self.end = 0.0, 1.0
        every = self._floored(np.concatenate([[], *(np.ravel(part) for part in values)]))
        every = every[np.isfinite(every)]
        self.has_zero = bool(axis.log and axis.limits[0] is None and (every == 0).any())
        every = every[every > 0] if axis.log else every
        self.whole = bool(every.size and (every == every.round()).all() and not axis.percent)
        self.low, self.high = self._limits(every, snug)

    def __call__(self, values: Values) -> np.ndarray:
        """The pixel positions; NaN for a value that has none."""
        values = self._floored(floats(values))
        share = self._share(values)
        if self.has_zero:
            share = np.where(values == 0, 0, _ZERO_SLOT + (1 - _ZERO_SLOT) * share)
        share = np.where(np.isfinite(share), share.clip(-1e3, 1e3), np.nan)
        return self.start + (self.end - self.start) * share

    def ticks(self, *, level: bool) -> list[tuple[float, str]]:
        """Positions and labels: as many, up to seven, as have room along a level or an upright axis."""
        for most in range(7, 1, -1):
            labels = self._labels(most)
            ticks = sorted(zip(self(list(labels)).tolist(), labels.values(), strict=True))
            if len(spaced(ticks, level=level)) == len(ticks):
                break
        return spaced(ticks, level=level)

    def spine(self) -> list[tuple[float, float]]:
        """The stretches of the axis line, which is broken between zero and the logarithmic part."""
        at = [self.start + (self.end - self.start) * _ZERO_SLOT * share for share in (0.35, 0.65)]
        return [(self.start, at[0]), (at[1], self.end)] if self.has_zero else [(self.start, self.end)]

    def _floored(self, values: np.ndarray) -> np.ndarray:
        return values if self.axis.floor is None else np.maximum(values, self.axis.floor)

    def _share(self, values: np.ndarray) -> np.ndarray:
        """How far each value lies from the low limit to the high one."""
        if not self.axis.log:
            return (values - self.low) / (self.high - self.low)
        low, high = math.log10(self.low), math.log10(self.high)
        return (np.log10(np.where(values > 0, values, np.nan)) - low) / (high - low)

    def _limits(self, values: np.ndarray, snug: bool) -> tuple[float, float]:
        first, last = self.axis.limits
        given = [limit for limit in (first, last) if limit is not None]
        if (self.axis.log and min(given, default=1) <= 0) or (len(given) == 2 and given[0] >= given[1]):
            raise ValueError(f"the limits {self.axis.limits} must rise, and be positive on a log axis")
        values = values.clip(-np.inf if first is None else first, np.inf if last is None else last)
        known = np.append(values, given) if given or values.size else [1.0]
        low, high = float(np.min(known)), float(np.max(known))
        if high - low <= 1e-9 * abs(high):
            reach = 1 if self.whole and abs(high) < 1e5 else abs(high) / 2 or 1
            low, high = (low / 10, high * 10) if self.axis.log else (low - reach * (low != 0), high + reach)
        elif not snug:
            low, high = _round_decades(low, high) if self.axis.log else self._round_steps(low, high)
        low = low if self.axis.floor is None or self.axis.floor >= high else max(low, self.axis.floor)
        return low if first is None else first, high if last is None else last

    def _round_steps(self, low: float, high: float) -> tuple[float, float]:
        """Out to the next tick, unless that would leave most of a step empty."""
        step = _step(low, high, 6, self.whole)
        below, above = math.floor(low / step + 1e-6) * step, math.ceil(high / step - 1e-6) * step
        return max(below, low - step / 2) if below else 0.0, min(above, high + step / 2)

    def _labels(self, most: int) -> dict[float, str]:
        chosen = self.axis.ticks
        if isinstance(chosen, Mapping):
            labels = dict(chosen)
        elif chosen is not None:
            labels = {value: self.axis.spell(value) for value in chosen}
        elif self.axis.log and (decades := log_ticks(self.low, self.high, most)):
            labels = {value: self.axis.spell(value) for value in decades} if self.axis.percent else decades
        else:
            step = _step(self.low, self.high, most, self.whole)
            labels = {value: self.axis.spell(value, 12) for value in _multiples(self.low, self.high, step)}
        shares = self._share(floats(list(labels)))
        inside = {
            value: str(labels[value])
            for value, at in zip(labels, shares, strict=True)
            if abs(at - 0.5) < 0.501
        }
        return {0.0: "0"} | inside if self.has_zero else inside


def spaced(ticks: Sequence[tuple[float, str]], *, level: bool) -> list[tuple[float, str]]:
    """Every tick, or every second, fifth, tenth and so on: the first choice whose labels keep apart."""

    def apart(one: tuple[float, str], other: tuple[float, str]) -> bool:
        need = (lettering.width(one[1]) + lettering.width(other[1])) / 2 + 8 if level else LINE
        return abs(other[0] - one[0]) >= need - 1e-6

    strides = (factor * 10**power for power in count() for factor in (1, 2, 5))
    choices = (list(ticks[stride - 1 :: stride] if stride > 2 else ticks[::stride]) for stride in strides)
    return next(choice for choice in choices if all(apart(*pair) for pair in pairwise(choice)))


def log_ticks(low: float, high: float, most: int) -> dict[float, str]:
    """Labels for powers of ten, or for 1, 2 and 5 times them; none if the range is too short for either."""
    first, last = math.ceil(math.log10(low) - 1e-6), math.floor(math.log10(high) + 1e-6)
    if last - first < 2 or high / low < 101:
        for factors in ((1, 2, 5), (1, 3)):
            values = [
                float(f"{factor}e{power}") for power in range(first - 1, last + 1) for factor in factors
            ]
            values = [value for value in values if low * 0.999999 <= value <= high * 1.000001]
            if len(values) <= most:
                return {value: number(value) for value in values} if len(values) > 2 else {}
    for stride in (1, 2, 3, 4, 5, 10, 20, 25, 50, 100, 200, 400):
        powers = [power for power in range(first, last + 1) if power % stride == 0]
        if len(powers) <= most:
            break
    return {float(f"1e{power}"): power_of_ten(power) for power in powers}


def _step(low: float, high: float, most: int, whole: bool) -> float:
    """The least of 1, 2 or 5 times a power of ten that has at most `most` multiples in the range."""
    decade = math.floor(math.log10(high - low))
    steps = (float(f"{factor}e{power}") for power in count(decade - 1) for factor in (1, 2, 5))
    return next(step for step in steps if step >= whole and len(_multiples(low, high, step)) <= most)


def _multiples(low: float, high: float, step: float) -> list[float]:
    return [n * step for n in range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)]


def _round_decades(low: float, high: float) -> tuple[float, float]:
    """Out to powers of ten, but by no more than a tenth of the range."""
    first, last = math.log10(low), math.log10(high)
    reach = (last - first) / 10
    below, above = max(math.floor(first + 1e-6), first - reach), min(math.ceil(last - 1e-6), last + reach)
    return min(10.0 ** max(below, -323), low), max(10.0 ** min(above, 308), high)
