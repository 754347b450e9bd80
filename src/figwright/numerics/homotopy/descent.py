"""Levenberg–Marquardt over the complex numbers, for formats with more entries than parameters."""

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
)

ITERATIONS = 400
EXACT = 1e-12
LEAST_DAMPING = 1e-14


@compiled()
def descend(system: System, point: np.ndarray, tensor: np.ndarray) -> bool:
    """Move `point` in place towards a decomposition of `tensor`, of norm 1. Says whether it reached one."""
    unknowns = _all_unknowns(len(point), system.rank)
    size = padded(len(unknowns))
    values = room_for_monomials(system, point)
    jacobian, normal = np.zeros((len(tensor), size), np.complex128), np.empty((size, size), np.complex128)
    gradient, change = np.empty(size, np.complex128), np.empty(size, np.complex128)
    rows = np.empty(size, np.uint64)
    trial, residual = np.empty_like(point), np.empty_like(tensor)
    damping, error = 0.1, _error(system, point, tensor, values, residual)
    for _ in range(ITERATIONS):
        differentiate(system, values, unknowns, jacobian)
        _normal_equations(jacobian, residual, normal, gradient)
        for column in range(len(unknowns)):  # the unknowns are logarithms, and the damping is not
            normal[column, column] += damping * squared(point[unknowns[column, 0], unknowns[column, 1]])
        for padding in range(len(unknowns), size):
            normal[padding, padding] = 1
        factorise(normal, rows)
        solve(normal, rows, gradient, change)
        copy(point, trial)
        for column in range(len(unknowns)):
            trial[unknowns[column, 0], unknowns[column, 1]] *= 1 + change[column]
        balance(system, trial)
        if _error(system, trial, tensor, values, residual) < error:
            copy(trial, point)
            damping = max(damping / 3, LEAST_DAMPING)
        else:
            damping *= 4
        error = _error(system, point, tensor, values, residual)
        if error < EXACT:
            return True
    return False


@inner
def _all_unknowns(variables: int, rank: int) -> np.ndarray:
    """Last variable first, since the longest mode leaves the most zeros for elimination to skip."""
    unknowns = np.empty((variables * rank, 2), np.uint64)
    for column in range(len(unknowns)):
        unknowns[column, 0], unknowns[column, 1] = variables - 1 - column // rank, column % rank
    return unknowns


@inner
def _error(
    system: System, point: np.ndarray, tensor: np.ndarray, values: np.ndarray, residual: np.ndarray
) -> float:
    evaluate(system, point, values)
    subtract_terms(system, values, tensor, residual)
    square = 0.0
    for entry in residual:
        square += squared(entry)
    return np.sqrt(square)


@inner
def _normal_equations(
    jacobian: np.ndarray, residual: np.ndarray, normal: np.ndarray, gradient: np.ndarray
) -> None:
    for row in range(len(normal)):
        gradient[row] = 0
        for column in range(0, len(normal), WIDTH):
            store(normal, (row, column), spread(0j))
        for entry in range(len(jacobian)):
            weight = jacobian[entry, row].conjugate()
            if weight != 0:
                gradient[row] += weight * residual[entry]
                for column in range(0, len(normal), WIDTH):
                    added = add_product(
                        load(normal, (row, column)), spread(weight), load(jacobian, (entry, column))
                    )
                    store(normal, (row, column), added)
