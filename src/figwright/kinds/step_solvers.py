"""Whether solving each step more accurately makes a fit faster, or only its last digits better.

The first part runs each solver from one random start: `normal` and `qr`, which are ALS, and `newton` if it is
asked for. The second starts ALS at the answer, for tensors of the target's shape whose planted columns are
ever more nearly parallel, and sees how far rounding moves it.

Results:
error: for each solver, as are the next four; the relative error at the end
largest_term: the norm of the largest term at the end
exact_after: the first sweep with an error below 1e-10, or null
sweep: the sweeps at which the trace is kept
error_trace: the error after each of them
gap: the largest difference in error, at any sweep, between the normal equations and QR
condition: the condition number of a step's normal equations at the answer, for each of `cosines`
exact_condition: the same in closed form
normal_floor: the median error of 20 sweeps from the answer by the normal equations, for each of `cosines`
qr_floor: the same by QR
"""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from matplotlib.figure import Figure
from pydantic import Field

import figwright
from figwright import charts
from figwright.numerics import cp
from figwright.numerics.conditioning import collinear_condition, step_condition
from figwright.numerics.constructions import planted_factors
from figwright.numerics.elasticity import EXACT
from figwright.numerics.qr_als import als_by_qr
from figwright.numerics.streams import stream
from figwright.numerics.traces import first_below, round_sweeps
from figwright.targets import Planted, Rank, Target
from figwright.targets.lists import Distinct

TITLE = "ALS by the normal equations and by QR"
CAPTION = """From one random start, the error after {{ settings.sweeps | counted("sweep") }} is
{{ normal.error }} by the {{ colour("normal equations", 0) }}, and {{ qr.error }} by {{ colour("QR", 1) }}.
The largest difference at any sweep is about {{ gap }}.{% if newton %} After
{{ settings.newton_sweeps | counted("sweep") }} of {{ colour("Gauss–Newton", 2) }} the error is
{{ newton.error }}.{% endif %}{% if settings.cosines %}
{% set last = at(cosines=settings.cosines | max) %}Started at the answer, where the step’s condition number is
{{ last.condition }}, the two forms of ALS hold errors of {{ last.normal_floor }} and
{{ last.qr_floor }}.{% endif %}"""

EPSILON = np.finfo(float).eps
FLOOR_SWEEPS = 20
REPEATABLE_STEPS = 8


class Settings(figwright.Settings):
    target: Target = Planted(collinearity=0.9)
    """The tensor to fit from a random start."""
    rank: Rank = 3
    """The number of terms in every fit."""
    sweeps: int = Field(default=3000, ge=1, le=100_000)
    """The number of sweeps from the random start."""
    newton_sweeps: int = Field(default=0, ge=0, le=1000)
    """The number of sweeps of damped Gauss–Newton from the same start, or 0 for none."""
    cosines: Annotated[list[Annotated[float, Field(gt=0, le=1 - 1e-10)]], Distinct] = Field(
        default=[0.9, 0.99, 0.999, 0.9999, 0.99999, 0.999999], max_length=50
    )
    """The cosines between planted columns in the second part. An empty list leaves that part out."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    tensor = settings.target.make_nonzero(stream(rng, "target")).tensor
    if settings.cosines and settings.rank > min(tensor.shape):
        raise figwright.BadInput(
            f"{settings.rank} collinear terms do not fit in a mode of length {min(tensor.shape)}: "
            "lower the rank, or set cosines to []"
        )
    [start] = cp.random_starts(stream(rng, "starts"), tensor.shape, settings.rank, 1)
    normal, qr = _both_ways(tensor, start, settings.sweeps)
    return {
        "normal": _describe(normal),
        "qr": _describe(qr),
        "newton": _newton(tensor, start, settings.newton_sweeps) if settings.newton_sweeps else None,
        "gap": figwright.noise(np.abs(normal.error_trace - qr.error_trace).max()),
        **_floors(tensor.shape, settings, rng),
    }


def _both_ways(tensor: cp.Array, start: cp.Factors, sweeps: int) -> tuple[cp.Fit, cp.Fit]:
    [normal] = cp.als(tensor, [start], sweeps=sweeps, tolerance=0, trace=True)
    return normal, als_by_qr(tensor, start, sweeps=sweeps)


def _newton(tensor: cp.Array, start: cp.Factors, sweeps: int) -> dict[str, Any]:
    try:
        [fit] = cp.gauss_newton(tensor, [start], sweeps=sweeps, tolerance=0, trace=True)
    except ValueError as error:
        raise figwright.BadInput(str(error)) from None
    # Each step magnifies rounding about fivefold, and in time it decides which steps are accepted. From then
    # on only the trend repeats: on W, other CPUs move the error by up to 41%, and the terms by 17%.
    return _describe(fit, lambda sweep: 1e-5 if sweep <= REPEATABLE_STEPS else 0.6, floor=EXACT, slack=3)


def _describe(
    fit: cp.Fit, rel: Callable[[int], float] = lambda sweep: 1e-8, *, floor: float = 1e-12, slack: int = 1
) -> dict[str, Any]:
    """An error repeats to within `rel(sweep)` or `floor`, and `exact_after` to within `slack` sweeps."""
    kept, exact_after = round_sweeps(fit.sweeps), first_below(fit.error_trace, EXACT)
    return {
        "error": figwright.within(fit.error, rel=rel(fit.sweeps), abs=floor),
        "largest_term": figwright.within(fit.largest_term, rel=rel(1 if exact_after else fit.sweeps) / 2),
        "exact_after": exact_after and figwright.within(exact_after, abs=slack),
        "sweep": kept,
        "error_trace": [figwright.within(fit.error_trace[k - 1], rel=rel(k), abs=floor) for k in kept],
    }


def _floors(shape: tuple[int, ...], settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    conditions, floors = [], []
    for cosine in settings.cosines:
        answer = planted_factors(shape, settings.rank, stream(rng, "answer"), collinearity=cosine)
        conditions.append(step_condition(answer[1:]))
        fits = _both_ways(cp.reconstruct(answer), answer, FLOOR_SWEEPS)
        floors.append([np.median(fit.error_trace) for fit in fits])
    normal, qr = np.reshape(floors, (-1, 2)).T
    return {
        "condition": conditions,
        "exact_condition": collinear_condition(settings.cosines, len(shape), settings.rank),
        "normal_floor": figwright.noise(normal),
        "qr_floor": figwright.noise(qr),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    error = charts.log("error from a random start", floor=1e-16)
    above = charts.plot(figure, x=charts.log("sweep"), y=error, height=180 if settings.cosines else None)
    above.line(results["normal"]["sweep"], results["normal"]["error_trace"], "normal equations")
    above.points(results["qr"]["sweep"], results["qr"]["error_trace"], "QR", hollow=True)
    if newton := results["newton"]:
        above.line(newton["sweep"], newton["error_trace"], "Gauss–Newton")
    if settings.cosines:
        measured, exact = results["condition"], results["exact_condition"]
        floor = charts.log("error from the answer", floor=1e-17)
        condition = charts.log("condition number κ of the step")
        below = charts.plot(figure, x=condition, y=floor, height=140, sort=True)
        below.reference(exact, EPSILON * np.sqrt(exact), "ε√κ")
        below.line(measured, results["normal_floor"], "normal equations", markers=True)
        below.line(measured, results["qr_floor"], "QR", markers=True)
