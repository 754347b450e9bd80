"""What each of a list of ridges costs a fit in error and in sweeps, and what it does to the terms.

Each entry is the best of a few starts, the same ones at every ridge. A ridge is relative to the mean
diagonal of the Gram matrix that it is added to, so the target's scale does not matter.

Results:
error: the relative error at each ridge
largest_term: the norm of the largest term at each ridge
sweeps_used: the sweeps that the fit took at each ridge
settled: whether it stopped before the sweeps ran out, at each ridge
agreement: the cosine of the worst matched term with what `compared_with` names, at each ridge
live_terms: how many terms are more than a millionth of the largest, at each ridge
compared_with: "planted" where the target's own terms are known, else "unridged" for the fit with no ridge
unridged: the same six results for the fit with no ridge
other: the same six lists with the setting named in `contrast` switched, or null
price: the predicted error over ridge for light ridges, where the target is a sum of known terms; else null
predicted_error: the error at each ridge from `price`, or in closed form for two terms on W; else null
predicted_term: the size of the terms at each ridge, in closed form for two terms on W; else null
"""

from typing import Annotated, Any, Literal

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import border, cp
from figwright.numerics.decompose import decompose
from figwright.numerics.norms import observed_norm
from figwright.numerics.ridge import best_penalised, first_order_price
from figwright.numerics.streams import stream
from figwright.numerics.terms import live_factors
from figwright.targets import Border, Rank, Specimen, Target
from figwright.targets.lists import Distinct

TITLE = "What a ridge costs a fit"
CAPTION = """{% set light = at(ridges=settings.ridges | min) %}
{% set heavy = at(ridges=settings.ridges | max) %} Fits of rank {{ settings.rank }}. A weight of
{{ settings.ridges | min }} leaves an error of {{ light.error }} and a largest term of
{{ light.largest_term }}{% if settings.ridges | length > 1 %}; a weight of {{ settings.ridges | max }} leaves
{{ heavy.error }} and {{ heavy.largest_term }}{% endif %}. {% if not settled | min %}A ring marks a fit that
was still moving after {{ settings.sweeps | counted("sweep") }}.{% endif %}"""


class Settings(figwright.Settings):
    target: Target = Border()
    """The tensor."""
    rank: Rank = 2
    """The number of terms in the fit."""
    ridges: Annotated[list[Annotated[float, Field(ge=0, le=1e6)]], Distinct] = Field(
        default=[1e-4, 1e-3, 1e-2, 1e-1], min_length=1, max_length=100
    )
    """The weights to try."""
    sweeps: int = Field(default=3000, ge=1, le=1_000_000)
    """The most sweeps that a start may use."""
    penalty: cp.Penalty = "ridge"
    """`ridge` adds one weight to the whole diagonal; `terms` weighs each term by its own size."""
    balance: bool = True
    """Whether to give the columns of each term equal norms after every sweep."""
    starts: int = Field(default=4, ge=1, le=200)
    """The number of random starts at each ridge."""
    contrast: Literal["balance", "penalty"] | None = None
    """A setting to switch, for a second list beside the first."""
    beside: Literal["largest_term", "sweeps_used", "agreement", "error_per_ridge"] = "largest_term"
    """What to draw under the error."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    target = settings.target.make_nonzero(stream(rng, "target"), holes=True)
    starts = cp.random_starts(stream(rng, "starts"), target.tensor.shape, settings.rank, settings.starts)

    def fit(ridge: float, how: Settings) -> cp.Fit:
        fits = decompose(
            target.tensor, starts, sweeps=how.sweeps, ridge=ridge, penalty=how.penalty, balance=how.balance
        )
        return best_penalised(fits, ridge, observed_norm(target.tensor))

    unridged, planted = fit(0.0, settings), target.factors_of_rank(settings.rank)
    standard = planted or unridged.factors

    def price_list(how: Settings) -> dict[str, Any]:
        rows = [_describe(fit(ridge, how), standard) for ridge in how.ridges]
        return _with_tolerances({name: [row[name] for row in rows] for name in rows[0]})

    return price_list(settings) | {
        "compared_with": "planted" if planted else "unridged",
        "unridged": _with_tolerances(_describe(unridged, standard)),
        "other": price_list(_switched(settings)) if settings.contrast else None,
        **_predictions(settings, target),
    }


def _switched(settings: Settings) -> Settings:
    if settings.contrast == "balance":
        return settings.model_copy(update={"balance": not settings.balance})
    return settings.model_copy(update={"penalty": "terms" if settings.penalty == "ridge" else "ridge"})


def _describe(fit: cp.Fit, standard: cp.Factors) -> dict[str, Any]:
    return {
        "error": fit.error,
        "largest_term": fit.largest_term,
        "sweeps_used": fit.sweeps,
        "settled": fit.stop != "budget",
        "agreement": cp.agreement(live_factors(fit), standard),
        "live_terms": fit.live_terms,
    }


def _with_tolerances(described: dict[str, Any]) -> dict[str, Any]:
    # Another CPU can stop a sweep later, and the terms move further in that sweep than the error does.
    return described | {
        "error": figwright.within(described["error"], abs=2e-12),
        "largest_term": figwright.within(described["largest_term"], rel=1e-7),
        "sweeps_used": figwright.within(described["sweeps_used"], abs=1),
        "agreement": figwright.within(described["agreement"], abs=1e-7),
    }


def _predictions(settings: Settings, target: Specimen) -> dict[str, Any]:
    ridges = np.array(settings.ridges)
    price = error = term = None
    planted = target.factors_of_rank(settings.rank)
    # A ridge above 1 can kill one of W's mirrored terms, and the closed form is for the pair.
    if isinstance(settings.target, Border) and settings.rank == 2 and 0 < ridges.min() <= ridges.max() <= 1:
        error, term = border.penalised_optimum(ridges)
    elif planted and cp.relative_error(target.tensor, planted) < 1e-12:
        price = first_order_price(planted, settings.penalty)
        error = None if price is None else price * ridges
    return {"price": price, "predicted_error": error, "predicted_term": term}


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    axes = {
        "error_per_ridge": charts.log("error ÷ λ"),
        "largest_term": charts.log("largest term"),
        "sweeps_used": charts.log("sweeps used"),
        "agreement": charts.Axis(f"agreement with the {results['compared_with']} terms", limits=(0, 1)),
    }
    error = charts.log("relative error", floor=1e-16)
    above = charts.plot(figure, x=charts.log(), y=error, height=200, sort=True)
    below = charts.plot(figure, x=charts.log("weight λ"), y=axes[settings.beside], height=140, sort=True)
    positive = [ridge for ridge in settings.ridges if ridge > 0]
    above.reference(positive, positive, "error = λ", dash="dotted")
    _draw_lists(above, "error", results, settings)
    _draw_lists(below, settings.beside, results, settings)


def _draw_lists(plot: charts.Plot, name: str, results: dict[str, Any], settings: Settings) -> None:
    ridges = np.array(settings.ridges)

    def column(prices: dict[str, Any]) -> np.ndarray:
        if name == "error_per_ridge":
            return prices["error"] / np.where(ridges > 0, ridges, np.nan)
        return prices[name]

    error, term = results["predicted_error"], results["predicted_term"]
    predictions = {"error": error, "error_per_ridge": error, "largest_term": term}
    if predicted := predictions.get(name) is not None:
        plot.reference(ridges, column(predictions), "predicted", colour="ink", dash="solid")
    lists = [(settings, results), *([(_switched(settings), results["other"])] if settings.contrast else [])]
    for colour, (how, prices) in enumerate(lists):
        values, moving = column(prices), ~prices["settled"]
        if predicted and not settings.contrast:  # A line through the dots would hide the prediction.
            plot.points(ridges, values, _label(how))
        else:
            plot.line(ridges, values, _label(how), markers=True)
        plot.points(ridges[moving], values[moving], colour=colour, hollow=True)


def _label(how: Settings) -> str:
    if how.contrast == "balance":
        return "balanced" if how.balance else "unbalanced"
    if how.contrast == "penalty":
        return "ridge" if how.penalty == "ridge" else "term penalty"
    return "measured"
