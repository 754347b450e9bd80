"""Follow one decomposition while its tensor moves along a segment, in a perfect format.

A step costs one factorisation of the Jacobian. It corrects the prediction, and then gives the path's
Taylor series at one solve an order. The series sets both the next step's length and its prediction.
"""

from typing import NamedTuple

import numpy as np

from figwright.numerics.compiled import compiled
from figwright.numerics.homotopy.elimination import factorise, solve
from figwright.numerics.homotopy.quads import (
    WIDTH,
    add_product,
    copy,
    inner,
    load,
    padded,
    spread,
    squared,
    store,
)
from figwright.numerics.homotopy.system import (
    System,
    balance,
    differentiate,
    evaluate,
    room_for_monomials,
    subtract_terms,
    vector_norm,
)

ORDER = 4
MAX_STEPS = 3000
SHORTEST_STEP = 1e-13
CORRECTIONS = 20
ACCURACY = 1e-7


class Work(NamedTuple):
    series: np.ndarray
    """Taylor coefficients, by order, monomial and term."""
    cross: np.ndarray
    """The part of one order's coefficients that comes from lower orders alone."""
    values: np.ndarray
    base: np.ndarray
    """Where the Jacobian was taken."""
    unknowns: np.ndarray
    """The variable and the term of each column of the Jacobian."""
    scales: np.ndarray
    """One over the squared length of the vector that each unknown belongs to."""
    jacobian: np.ndarray
    rows: np.ndarray
    """The order in which elimination took the Jacobian's rows."""
    residual: np.ndarray
    solution: np.ndarray


@compiled()
def track(
    system: System, point: np.ndarray, start: np.ndarray, end: np.ndarray, contraction: float
) -> tuple[float, int]:
    """Move `point`, a decomposition of `start`, in place. Returns the share of the way, and the steps.

    Steps aim for a prediction from which Newton's corrections shrink by the factor `contraction`.
    """
    work = _allocate(system, point)
    trial, velocity, tensor = np.empty_like(point), np.empty_like(start), np.empty_like(start)
    for entry in range(len(start)):
        velocity[entry] = end[entry] - start[entry]
    balance(system, point)
    _correct(system, point, start, work, 0.5, ACCURACY)
    time, step, error, rate, ratio = 0.0, 0.0, 0.01 * contraction, 0.0, 0j
    for attempt in range(MAX_STEPS):
        if rate < np.inf:  # the last step was taken, so there is a new point to expand at
            size, ratio = _expand(system, point, velocity, work), _ratio(work)
            # Past the series' radius of convergence, a prediction can land on another path.
            step = min((error / size) ** (1 / ORDER), 0.9 / abs(ratio))
        if not step > SHORTEST_STEP:
            return time, attempt
        reached = min(time + step, 1.0)
        _predict(work, reached - time, ratio, trial)
        for entry in range(len(start)):
            tensor[entry] = (1 - reached) * start[entry] + reached * end[entry]
        accuracy = ACCURACY if reached == 1 else 0.01 * error
        rate = _correct(system, trial, tensor, work, 5 * contraction, accuracy)
        if rate == np.inf:
            step, error = (reached - time) * 0.6, error / 8
            continue
        copy(trial, point)
        time, error = reached, min(error * min(contraction / rate, 4.0), contraction)
        if time == 1:
            _correct(system, point, end, work, 0.5, ACCURACY)  # a fresh Jacobian doubles the digits
            return time, attempt + 1
    return time, MAX_STEPS


@inner
def _allocate(system: System, point: np.ndarray) -> Work:
    values, entries = room_for_monomials(system, point), len(system.entries)
    size = padded(entries)
    return Work(
        series=np.zeros((ORDER + 1, *values.shape), np.complex128),
        cross=np.empty_like(values),
        values=values,
        base=np.empty_like(point),
        unknowns=np.empty((entries, 2), np.uint64),
        scales=np.empty(entries, np.float64),
        jacobian=np.empty((size, size), np.complex128),
        rows=np.empty(size, np.uint64),
        residual=np.empty(size, np.complex128),
        solution=np.empty(size, np.complex128),
    )


@inner
def _choose_unknowns(system: System, point: np.ndarray, work: Work) -> None:
    """Hold the largest coordinate of each vector but a term's last, which makes the system square.

    The last mode comes first, a variable at a time: those columns are zero outside one slice.
    """
    last = len(system.edges) - 2
    column = (system.edges[last + 1] - system.edges[last]) * system.rank
    for term in range(system.rank):
        for mode in range(last + 1):
            first, held = system.edges[mode], system.edges[mode]
            for variable in range(first, system.edges[mode + 1]):
                if squared(point[variable, term]) > squared(point[held, term]):
                    held = variable
            scale = vector_norm(system, point, mode, term) ** -2.0
            for variable in range(first, system.edges[mode + 1]):
                if mode == last or variable != held:
                    place = (variable - first) * system.rank + term if mode == last else column
                    work.unknowns[place, 0], work.unknowns[place, 1] = variable, term
                    work.scales[place] = scale
                    column += mode != last


@inner
def _factorise(system: System, work: Work) -> None:
    jacobian = work.jacobian
    differentiate(system, work.values, work.unknowns, jacobian)
    for padding in range(len(system.entries), len(jacobian)):
        for other in range(len(jacobian)):
            jacobian[padding, other] = jacobian[other, padding] = padding == other
    factorise(jacobian, work.rows)


@inner
def _add_solution(work: Work, target: np.ndarray) -> float:
    """Solve for the residual, add the change to `target`, and return the largest relative size."""
    solve(work.jacobian, work.rows, work.residual, work.solution)
    largest = 0.0
    for column in range(len(work.unknowns)):
        variable, term = work.unknowns[column, 0], work.unknowns[column, 1]
        change = work.solution[column] * work.base[variable, term]
        target[variable, term] += change
        size = squared(change) * work.scales[column]
        largest = np.inf if np.isnan(size) else max(largest, size)
    return np.sqrt(largest)


@inner
def _expand(system: System, point: np.ndarray, velocity: np.ndarray, work: Work) -> float:
    """Fill in the series at `point`, and return the size of its last coefficient."""
    series, variables, size = work.series, len(point), 0.0
    evaluate(system, point, series[0])
    still = np.zeros(len(velocity), np.complex128)
    for order in range(1, ORDER + 1):
        for variable in range(variables):
            for term in range(0, point.shape[1], WIDTH):
                store(series, (order, variable, term), spread(0j))
        _multiply_series(system, work, order, True, len(system.products))
        subtract_terms(system, series[order], velocity if order == 1 else still, work.residual)
        size = _add_solution(work, series[order])
        if order == 1:  # the Jacobian is from before the correction, and this order matters most
            _multiply_series(system, work, order, False, len(system.products))
            subtract_terms(system, series[order], velocity, work.residual)
            _add_solution(work, series[order])
        if order < ORDER:
            _multiply_series(system, work, order, False, len(system.products) - len(system.entries))
    return size


@inner
def _multiply_series(system: System, work: Work, order: int, afresh: bool, count: int) -> None:
    """One order of the first `count` products. Unless `afresh`, lower orders' part is known already."""
    series, cross = work.series, work.cross
    variables = series.shape[1] - len(system.products)
    for product in range(count):
        left, right = system.products[product, 0], system.products[product, 1]
        for term in range(0, series.shape[2], WIDTH):
            if afresh:
                value = spread(0j)
                for k in range(1, order):
                    value = add_product(
                        value, load(series, (k, left, term)), load(series, (order - k, right, term))
                    )
                store(cross, (product, term), value)
            value = load(cross, (product, term))
            value = add_product(value, load(series, (0, left, term)), load(series, (order, right, term)))
            value = add_product(value, load(series, (0, right, term)), load(series, (order, left, term)))
            store(series, (order, variables + product, term), value)


@inner
def _ratio(work: Work) -> complex:
    """Of the last two coefficients. It tends to one over the way to the nearest singular point."""
    series, overlap, square = work.series, 0j, 1e-300
    for column in range(len(work.unknowns)):
        variable, term = work.unknowns[column, 0], work.unknowns[column, 1]
        before = series[ORDER - 1, variable, term]
        overlap += before.conjugate() * series[ORDER, variable, term] * work.scales[column]
        square += squared(before) * work.scales[column]
    return overlap * (1 / square)


@inner
def _predict(work: Work, step: float, ratio: complex, trial: np.ndarray) -> None:
    """Sum the series, continued as a geometric one."""
    series, shrink = work.series, 1 - ratio * step
    tail = spread(shrink.conjugate() * (1 / squared(shrink)))
    for variable in range(len(trial)):
        for term in range(0, trial.shape[1], WIDTH):
            value = add_product(spread(0j), tail, load(series, (ORDER, variable, term)))
            for order in range(ORDER - 1, -1, -1):
                value = add_product(load(series, (order, variable, term)), spread(step + 0j), value)
            store(trial, (variable, term), value)


@inner
def _correct(
    system: System, trial: np.ndarray, tensor: np.ndarray, work: Work, slowest: float, accuracy: float
) -> float:
    """Newton's method with one Jacobian. Returns the factor by which corrections shrank, or infinity.

    It gives up if they shrink slowly, which is the sign that another path is about as near as ours.
    """
    last, rate = np.inf, 1e-9
    copy(trial, work.base)
    _choose_unknowns(system, trial, work)
    for correction in range(CORRECTIONS):
        evaluate(system, trial, work.values)
        if correction == 0:
            _factorise(system, work)
        subtract_terms(system, work.values, tensor, work.residual)
        change = _add_solution(work, trial)
        if change < ACCURACY:
            return rate
        if not change < min(slowest * last, 0.3):
            break
        rate, last = max(rate, change / last), change
        if change < accuracy and correction > 0:
            return rate
    return np.inf
