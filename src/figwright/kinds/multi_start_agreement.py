"""Whether fits from different random starts return the same terms, beside Kruskal's condition.

Agreement is the cosine between two fits' worst pair of matched terms, for the worst two of the starts that
reach the best fit. Kruskal's condition is tested on the factors of the best fit, so it speaks of the target
only where that fit is exact. In a swamp there is no best fit, and it guarantees nothing.

Results:
agreement: for each case, as are all of these; null when fewer than two starts reach the best fit
converged: how many starts reach the best fit, to a millionth of its error plus 1e-8
dropped: how many do not
best_error: the least relative error of any start
worst_error: the largest among the starts that reach the best fit
agreement_of_all: the agreement with no start dropped
recovery: the agreement of the best fit with the planted terms; null where there are none to compare
k_ranks: for each factor, the largest k such that every k columns are independent; null if too costly
unfolding_ranks: the ranks of the target's unfoldings, which are not the k-ranks; null if cells are missing
kruskal_sum: the sum of the k-ranks
kruskal_needed: the sum that Kruskal's condition asks for
guaranteed: whether that proves the fit's terms unique; false means no guarantee, never "not unique"
state: the best fit is `exact` on a whole tensor, `approximate`, still `moving`, or `diverging` as in a swamp
"""

from typing import Any, Literal

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import cp
from figwright.numerics.decompose import decompose
from figwright.numerics.streams import stream
from figwright.numerics.subspaces import numerical_rank
from figwright.numerics.terms import is_diverging, live_factors
from figwright.numerics.trust import FITTED_DEPENDENCE
from figwright.numerics.tucker import mode_spectra
from figwright.numerics.uniqueness import kruskal_condition
from figwright.records.formatting import counted
from figwright.targets import Border, Case, Cases, Planted

TITLE = "Agreement between fits from different starts"
CAPTION = """Agreement between the worst-matched terms of any two fits.
{% for name in settings.cases %}{% set case = results[name] %}*{{ name }}*: {% if case.agreement is none %}not
measured, with{% else %}{{ case.agreement }} among{% endif %} {{ case.converged }} of
{{ settings.starts | counted("start") }} at the best fit; {% if case.state == "diverging" %}its terms grow and
cancel, and {% endif %}Kruskal's condition {% if not case.guaranteed %}gives no
guarantee{% elif case.state == "exact" %}guarantees the terms {%- elif case.state == "moving" %}holds so far,
in a fit that is still moving {%- else %}holds for that model, though other models may fit as well{% endif %}
{%- if case.kruskal_sum is none %}
{%- elif case.guaranteed and case.kruskal_sum < case.kruskal_needed %} (a single term is always unique)
{%- else %} (a sum of {{ case.kruskal_sum }} against {{ case.kruskal_needed }})
{%- endif %}. {% endfor %}"""

EXACT_FIT = 1e-8


class Settings(figwright.Settings):
    cases: Cases = Field(
        default={
            "tensor": Case(target=Planted(), rank=3),
            "border": Case(target=Border(), rank=3),
            "matrix": Case(target=Planted(shape=(6, 6)), rank=3),
        }
    )
    """The tensors to fit, by name, each with its `target` and `rank`."""
    starts: int = Field(default=10, ge=1, le=200)
    """The number of random starts for each case. More starts leave the earlier ones as they were."""
    sweeps: int = Field(default=3000, ge=1, le=1_000_000)
    """The most sweeps that a start may use."""
    beside: Literal["recovery", "agreement_of_all"] | None = None
    """A result to draw as a second bar for each case."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    return {name: _measure_case(name, settings, rng) for name in settings.cases}


def _measure_case(name: str, settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    case = settings.cases[name]
    target = case.target.make_nonzero(stream(rng, "target", name), holes=True)
    tensor = target.tensor
    starts = cp.random_starts(stream(rng, "starts", name), tensor.shape, case.rank, settings.starts)
    fits = decompose(tensor, starts, sweeps=settings.sweeps)
    consensus = cp.consensus(fits)
    of_all = cp.agreement(*(fit.factors for fit in fits)) if consensus.dropped else consensus.agreement
    best = live_factors(consensus.reached[0])
    state = _state(tensor, starts[fits.index(consensus.reached[0])], consensus.reached[0])
    kruskal = kruskal_condition(best, tolerance=FITTED_DEPENDENCE)
    planted = target.factors_of_rank(case.rank)
    return {
        "agreement": _cosine(consensus.agreement),
        "converged": len(consensus.reached),
        "dropped": consensus.dropped,
        # A start can stop one sweep later on another CPU, and that sweep is worth up to 1e-12.
        "best_error": figwright.within(min(fit.error for fit in fits), abs=2e-12),
        # An ill-conditioned start can leave rounding of any size up to the 1e-8 that admits it.
        "worst_error": figwright.within(max(fit.error for fit in consensus.reached), abs=1e-8),
        "agreement_of_all": _cosine(of_all),
        "recovery": _cosine(cp.agreement(best, planted) if planted else None),
        "unfolding_ranks": None if np.isnan(tensor).any() else _unfolding_ranks(tensor),
        "k_ranks": kruskal.k_ranks if kruskal.settled else None,
        "kruskal_sum": kruskal.total if kruskal.settled else None,
        "kruskal_needed": kruskal.needed,
        "guaranteed": kruskal.guaranteed and state != "diverging",
        "state": state,
    }


def _unfolding_ranks(tensor: cp.Array) -> list[int]:
    return [numerical_rank(values, 1e-10) for values in mode_spectra(tensor)]


def _state(tensor: cp.Array, start: cp.Factors, fit: cp.Fit) -> str:
    if fit.error < EXACT_FIT:
        return "approximate" if np.isnan(tensor).any() else "exact"
    # Running one start again is cheaper than keeping the traces of all.
    if is_diverging(decompose(tensor, [start], sweeps=fit.sweeps, trace=True)[0]):
        return "diverging"
    return "moving" if fit.stop == "budget" else "approximate"


def _cosine(value: float | None) -> object:
    return None if value is None else figwright.within(value, abs=1e-7)


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    cases = [results[name] for name in settings.cases]
    labels = [f"{name} ({_verdict(results[name])})" for name in settings.cases]
    first = "among the best fits" if settings.beside else ""
    values = {first: [case["agreement"] for case in cases]}
    starts = counted(settings.starts, "start")
    notes = {first: [f"{_spell(case['agreement'])}, {case['converged']} of {starts}" for case in cases]}
    if settings.beside:
        second = "with the planted terms" if settings.beside == "recovery" else "among all starts"
        values[second] = [case[settings.beside] for case in cases]
        notes[second] = [_spell(value) for value in values[second]]
    charts.bars(figure, labels, values, notes=notes, x=charts.Axis("agreement", limits=(0, 1)))


def _verdict(case: dict[str, Any]) -> str:
    if not case["guaranteed"]:
        return "diverging" if case["state"] == "diverging" else "no guarantee"
    words = {"exact": "guaranteed", "approximate": "unique as a model", "moving": "still moving"}
    return words[case["state"]]


def _spell(cosine: float | None) -> str:
    return "none" if cosine is None else f"{cosine:.3f}"
