"""Whether the factors of one rank can be trusted: agreement, growth of the terms, and a certificate.

`stable`: at least three starts, and a third of all, converge on the best fit and agree to 0.99.
`start_dependent`: starts at the best fit disagree, or too many converge on worse ones.
`diverging`: the best fit's terms are still growing, and cancel. `undecided`: none of those was shown.

Results:
verdict: one of those four
reason: what was measured, in a sentence
error: the best start's relative error on the observed cells
shape: the tensor's
modes: the names of its modes
missing: how many of its cells are missing
thin_levels: how many levels of its modes have fewer observed cells than there are terms
converged: how many starts converge on the best fit
agreement: among the starts that reach the best fit; null when fewer than two do
halves_agreement: between fits to the even and the odd samples, in the other modes; null under four samples
core_consistency: the best fit's; null where the rank leaves the core undetermined
largest_term: its largest term, over the norm of the observed cells
growth_exponent: the power of the sweep count at which that term was growing at the end
cancelling: each pair of terms with a cosine below −0.8, as `terms` (the largest is 1) and `cosine`
least_cosine: the least cosine between two terms; null with one term
certificate: whether the fitted model has one decomposition, as `verdict` and `reason`
traces: for each start, its `error_trace` and `term_trace` by `sweep`, and whether it `reached` the best fit
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import figwright
from figwright import charts
from figwright.numerics import cp, trust
from figwright.numerics.terms import CANCELLING, growth, least_cosine, live_factors, term_cosines
from figwright.numerics.traces import round_sweeps
from figwright.numerics.uniqueness import certify
from figwright.records.formatting import counted
from figwright.targets.examined import Examined, FittedRank

TITLE = "The error and the largest term of each start, sweep by sweep"
CAPTION = """Fits of rank {{ settings.rank }}; those that {{ colour("reach the best fit", 0) }} are in colour.
The best leaves a relative error of {{ error }}, and its largest term is {{ largest_term }} times the size of
the data. {{ reason }}"""


class Settings(Examined):
    rank: FittedRank = 3
    """The number of terms."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    specimen = settings.specimen(rng)
    tensor = specimen.tensor
    found = settings.examine(tensor, settings.rank, rng)
    best, seen = found.best, ~np.isnan(tensor)
    cosines = term_cosines(cp.canonical(live_factors(best), best.weights)[1])
    certificate = certify(live_factors(best), tolerance=trust.FITTED_DEPENDENCE)
    approximate = {
        "agreement": found.agreement,
        "halves_agreement": trust.halves_agreement(tensor, **settings.fitting(tensor, settings.rank, rng)),
        "core_consistency": trust.core_consistency(trust.at_unit_norm(tensor), best.weights, best.factors),
        "largest_term": best.largest_term,
        "growth_exponent": growth(best),
        "least_cosine": least_cosine(best),
    }
    return {name: figwright.within(value, rel=1e-5, abs=1e-5) for name, value in approximate.items()} | {
        "verdict": found.verdict,
        "reason": _reason(found),
        "error": figwright.within(best.error, rel=1e-6, abs=1e-9),
        "shape": tensor.shape,
        "modes": specimen.modes,
        "missing": np.sum(~seen),
        "thin_levels": sum(
            np.sum(cp.unfold(seen, mode).sum(axis=1) < settings.rank) for mode in range(seen.ndim)
        ),
        "converged": found.converged,
        "cancelling": [
            {"terms": [term + 1 for term in pair], "cosine": figwright.within(cosine, abs=1e-5)}
            for pair, cosine in cosines.items()
            if cosine < CANCELLING
        ],
        "certificate": {"verdict": certificate.verdict, "reason": certificate.reason},
        "traces": [_trace(fit, fit in found.reached) for fit in found.fits],
    }


def _reason(found: trust.Examination) -> str:
    starts, best = len(found.fits), found.best
    count = f"{found.converged} of {counted(starts, 'start')} converged on the best fit found"
    if found.verdict == "stable":
        return f"{count}, and they agree on its terms."
    if found.verdict == "diverging":
        return "The terms of the best fit found cancel one another, and were still growing when it ended."
    if best.live_terms < len(best.weights):
        return f"{count}, which has only {best.live_terms} of its {counted(len(best.weights), 'term')} left."
    if found.converged >= 2 and (found.agreement or 0) < trust.AGREEING:
        return f"{count}, but with different terms."
    moving = sum(fit.stop != "converged" for fit in found.fits)
    worse = starts - moving - found.converged
    others = f"{worse} converged on worse fits and {moving} did not converge"
    return f"{count}, and {found.needed} are needed; {others}."


def _trace(fit: cp.Fit, reached: bool) -> dict[str, Any]:
    sweeps = np.array(round_sweeps(len(fit.error_trace)))
    return {
        "sweep": figwright.within(sweeps, abs=1),
        "error_trace": figwright.within(fit.error_trace[sweeps - 1], rel=1e-4, abs=1e-9),
        "term_trace": figwright.within(fit.term_trace[sweeps - 1], rel=1e-4),
        "reached": reached,
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    axes = {
        "error_trace": charts.log("relative error", floor=1e-12),
        "term_trace": charts.log("largest term over the data's norm"),
    }
    for panel, (name, axis) in zip(charts.panels(figure, 2), axes.items(), strict=True):
        plot = charts.plot(panel, x=charts.log("sweep"), y=axis, height=190)
        for trace in sorted(results["traces"], key=lambda trace: trace["reached"]):
            plot.line(trace["sweep"], trace[name], colour=0 if trace["reached"] else "muted", faint=True)
            plot.points(trace["sweep"][-1], trace[name][-1], colour=0 if trace["reached"] else "muted")
