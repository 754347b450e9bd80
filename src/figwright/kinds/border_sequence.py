"""Tensors of rank 2 that tend to W, of rank 3: how near each comes, and how large its terms must be.

The n-th is n(e₁ + e₂/n)^⊗3 − n·e₁^⊗3. Each is built and measured, and compared with its closed form.

Results:
distance: the distance to W at each n, not divided by the norm of W
larger_term: the norm of the larger term at each n
product: the distance times that norm, which tends to √3
hyperdeterminant: the hyperdeterminant at each n, which is 1/n²
exact_distance: √(3/n² + 1/n⁴) at each n
exact_term: n(1 + 1/n²)^(3/2) at each n
discrepancy: the largest relative difference between a measurement and its closed form
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import figwright
from figwright import charts
from figwright.numerics import border, cp
from figwright.numerics.constructions import border_sequence_factors
from figwright.numerics.hyperdeterminant import hyperdeterminant
from figwright.targets import Border, SequencePlaces

TITLE = "Tensors of rank two that tend to a tensor of rank three"
CAPTION = """{% set last = at(n=settings.n | max) %}At $n$ = {{ settings.n | max }} the
{{ colour("distance to W", 0) }} is {{ last.distance }} and the {{ colour("larger term", 1) }} has a norm of
{{ last.larger_term }}; their {{ colour("product", 2) }} is {{ last.product }}.
Dots are measured, and lines are closed forms."""


class Settings(figwright.Settings):
    n: SequencePlaces = (2, 4, 8, 16, 32, 64, 128, 256, 512, 1024)
    """The places in the sequence."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    limit = Border().make(rng).tensor
    members = [border_sequence_factors(n) for n in settings.n]
    tensors = np.array([cp.reconstruct(factors) for factors in members])
    distance = np.array([np.linalg.norm(tensor - limit) for tensor in tensors])
    term = np.array([cp.term_sizes(factors).max() for factors in members])
    exact_distance, exact_term = border.sequence_distance(settings.n), border.sequence_term(settings.n)
    return {
        "distance": distance,
        "larger_term": term,
        "product": distance * term,
        "hyperdeterminant": hyperdeterminant(tensors),
        "exact_distance": exact_distance,
        "exact_term": exact_term,
        "discrepancy": figwright.noise(np.abs([distance / exact_distance - 1, term / exact_term - 1]).max()),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    n = np.geomspace(min(settings.n), max(settings.n))
    plot = charts.plot(figure, x=charts.log("n"), y=charts.log("norm"))
    plot.reference(n, border.sequence_distance(n), "distance to W", colour=0, dash="solid")
    plot.reference(n, border.sequence_term(n), "larger term", colour=1)
    plot.reference(
        n, border.sequence_distance(n) * border.sequence_term(n), "product", colour=2, dash="dotted"
    )
    for name in ("distance", "larger_term", "product"):
        plot.points(settings.n, results[name])
