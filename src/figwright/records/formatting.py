"""Numbers as a reader sees them: few digits, and none that the tolerance does not vouch for."""

import math
from decimal import Decimal

from figwright.records.record import Tolerance
from figwright.records.tolerance import NOISE_FLOOR, allowance

USUAL_DIGITS = 3
_ALL_DIGITS = 17
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def significant(value: float, tolerance: Tolerance | None = None, digits: int | None = None) -> str:
    """0.375, 12.2 or 3.27·10⁻³. Integers are written in full, unless `digits` is given."""
    tolerance = tolerance or {}
    if (text := _without_digits(value, tolerance)) is not None:
        return text
    vouched = _vouched_digits(value, tolerance)
    if digits is not None:
        return written(_rounded(value, min(digits, vouched)))
    if isinstance(value, int):
        return _minus(f"{_rounded(value, min(vouched, _decimal(value).adjusted() + 1)):f}")
    if not tolerance and value.is_integer() and abs(value) < 1e6:
        return _minus(f"{value:.0f}")
    digits = min(USUAL_DIGITS, vouched)
    while digits < vouched and abs(_rounded(value, digits)) in (1, 100) and abs(value) not in (1, 100):
        digits += 1
    rounded = _rounded(value, digits)
    if float(rounded) == value:
        return written(rounded.normalize(), exact=True)
    return written(_rounded(value, min(digits, USUAL_DIGITS)) if abs(rounded) in (1, 100) else rounded)


def fixed(value: float, tolerance: Tolerance | None = None, places: int = 0) -> str:
    """With this many places after the point."""
    return _without_digits(value, tolerance or {}) or _with_places(value, tolerance or {}, places, shift=0)


def percent(value: float, tolerance: Tolerance | None = None, places: int | None = None) -> str:
    """A share as a percentage, with this many places, or else with the usual digits."""
    tolerance = tolerance or {}
    if places is None or _without_digits(value, tolerance):
        scaled = {key: bound * 100 if key == "abs" else bound for key, bound in tolerance.items()}
        return significant(float(_decimal(value).scaleb(2)), scaled) + "%"
    return _with_places(value, tolerance, places, shift=2) + "%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _without_digits(value: float, tolerance: Tolerance) -> str | None:
    """The text of a value that has no digit to trust."""
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if tolerance.get("noise"):
        return written(Decimal(1).scaleb(round(math.log10(max(abs(value), NOISE_FLOOR)))))
    if isinstance(value, float) and 0 < abs(value) < tolerance.get("abs", 0):
        return "<" + significant(float(tolerance["abs"]))
    return None


def _vouched_digits(value: float, tolerance: Tolerance) -> int:
    """The digits down to the last place whose unit is no smaller than the allowance."""
    whole_digits = _decimal(value).adjusted() + 1
    if not (error := allowance(value, tolerance)):
        return max(whole_digits, _ALL_DIGITS)
    return max(1, whole_digits - math.ceil(math.log10(error) - 1e-9))


def _with_places(value: float, tolerance: Tolerance, places: int, shift: int) -> str:
    number = _decimal(value).scaleb(shift)
    if value:
        places = min(places, _vouched_digits(value, tolerance) - number.adjusted() - 1)
    return _minus(f"{number:z.{max(places, 0)}f}")


def _decimal(value: float) -> Decimal:
    # By way of the shortest text, so that what is rounded is the number that the record shows.
    return Decimal(value) if isinstance(value, int) else Decimal(repr(float(value)))


def _rounded(value: float, digits: int) -> Decimal:
    return Decimal(f"{_decimal(value):.{digits - 1}e}") if value else Decimal(0)


def written(number: Decimal, *, exact: bool = False) -> str:
    exponent = number.adjusted()
    sign, digits, _ = number.as_tuple()
    if (-2 if exact else -1) <= exponent < max(USUAL_DIGITS, len(digits)):
        return _minus(f"{number:f}")
    mantissa = f"{Decimal((0, digits, 1 - len(digits))):f}"
    power = "10" + str(exponent).translate(_SUPERSCRIPT)
    return ("−" if sign else "") + (power if mantissa == "1" else f"{mantissa}·{power}")


def _minus(text: str) -> str:
    return text.replace("-", "−")
