"""The rank of a polynomial in x and y, and a shortest sum of powers for it, by Sylvester's algorithm.

Ranks are exact and over the complex numbers. A decimal coefficient means exactly what is written.

Results:
polynomial: the form, written out
degree: its degree
border_rank: the first r at which the Hankel matrix with r + 1 columns has a kernel
rank: the fewest powers of linear forms that sum to it
unique: whether they do so in only one way
real: whether the decomposition found is real
decomposition: that sum, written out to four digits
terms: `weight`, `x` and `y` of each term weight·(x, y)^degree; the complex ones as [real, imaginary]
error: the largest error in a coefficient when the sum is expanded in floats, relative to the largest
hankel_ranks: the rank of the Hankel matrix, for r from 0 to the degree
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field, FiniteFloat, field_validator

import figwright
from figwright import charts
from figwright.numerics.binary_forms import MAX_DEGREE, Power, sylvester

TITLE = "Sylvester's algorithm on a binary form"
CAPTION = """The {{ colour("rank", 0) }} of the Hankel matrix of {{ polynomial }} first falls below its
columns at $r$ = {{ border_rank }}, the border rank. The form has rank {{ rank }}{% if rank <= 4 %}: it is
{{ decomposition }}{% endif %}."""

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Settings(figwright.Settings):
    coefficients: tuple[int | FiniteFloat, ...] = Field(
        default=(7, -30, 42, -19), min_length=2, max_length=MAX_DEGREE + 1
    )
    """Of the polynomial as written, from x^d down to y^d."""

    @field_validator("coefficients")
    @classmethod
    def _of_moderate_size(cls, coefficients: tuple[float, ...]) -> tuple[float, ...]:
        if not all(c == 0 or 1e-50 <= abs(c) <= 1e50 for c in coefficients):
            raise ValueError("each coefficient must be 0, or between 1e-50 and 1e50 in size")
        return coefficients


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    try:
        form = sylvester(settings.coefficients, rng)
    except ValueError as error:
        raise figwright.BadInput(str(error)) from error
    given, degree = settings.coefficients, form.degree
    return {
        "polynomial": _sum(
            [(c, _raised("x", degree - k) + _raised("y", k)) for k, c in enumerate(given)], 15
        ),
        "degree": degree,
        "border_rank": form.border_rank,
        "rank": form.rank,
        "unique": form.unique,
        "real": not any(power.y.imag for power in form.powers),
        "decomposition": _sum([(power.weight, _raised(_linear(power), degree)) for power in form.powers], 4),
        "terms": {
            "weight": [[power.weight.real, power.weight.imag] for power in form.powers],
            "x": [power.x for power in form.powers],
            "y": [[power.y.real, power.y.imag] for power in form.powers],
        },
        "error": figwright.noise(form.error),
        "hankel_ranks": form.hankel_ranks,
    }


def _raised(base: str, exponent: int) -> str:
    return base + str(exponent).translate(RAISED) if exponent > 1 else base * exponent


def _linear(power: Power) -> str:
    text = _sum([(power.x, "x"), (power.y, "y")], 4)
    return text if len(text) == 1 else f"({text})"


def _sum(terms: list[tuple[complex, str]], digits: int) -> str:
    def written(number: complex) -> str:
        if number.imag and number.real:
            return f"({number:.{digits}g})".replace("j", "i")
        size = f"{number.real or number.imag:.{digits}g}"
        return (size[:-1] if size in ("1", "-1") else size) + "i" * bool(number.imag)

    text = " + ".join(written(number) + name for number, name in terms if number)
    return text.replace("+ -", "- ").replace("-", "−") or "0"


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    sizes = np.arange(results["degree"] + 1)
    plot = charts.plot(figure, x="r", y=charts.Axis("Hankel matrix with r + 1 columns", limits=(0, None)))
    plot.reference(sizes, sizes + 1, "columns").line(sizes, results["hankel_ranks"], "rank", markers=True)
    for size, note in {results["rank"]: "distinct roots", results["border_rank"]: "first kernel"}.items():
        plot.note(size, results["hankel_ranks"][size], note)
