"""Alternating least squares with each step solved by QR, which does not square its condition number."""

import numpy as np

from figwright.numerics.arrays import checked_tensor
from figwright.numerics.cp import Array, Factors, Fit, balanced, khatri_rao, normalised, unfold
from figwright.numerics.cp.fit import stop_reason
from figwright.numerics.cp.inputs import check_budget, checked_starts
from figwright.numerics.norms import norm
from figwright.numerics.subspaces import least_squares


def als_by_qr(tensor: Array, start: Factors, *, sweeps: int) -> Fit:
    """Run every one of `sweeps` unridged sweeps, and keep the error of each.

    In exact arithmetic these are the sweeps of `cp.als`, which is far faster. Use this for the last
    digits of a fit whose terms are nearly parallel.
    """
    tensor = checked_tensor(tensor)
    check_budget(sweeps, 0)
    factors = [stack[0] for stack in checked_starts([start], tensor.shape)]
    fibres = [unfold(tensor, mode).T for mode in range(tensor.ndim)]
    residuals = np.empty(sweeps)
    for sweep in range(sweeps):
        for mode in range(tensor.ndim):
            design = khatri_rao(factors[:mode] + factors[mode + 1 :])
            factors[mode] = least_squares(design, fibres[mode]).T
        residuals[sweep] = norm(fibres[-1] - design @ factors[-1].T)
        if sweep % 16 == 0:  # often enough to keep the scales in range
            factors = balanced(factors)
    errors = residuals / (norm(tensor) or 1.0)
    weights, units = normalised(factors)
    return Fit(weights, units, float(errors[-1]), sweeps, stop_reason(weights, False), errors)
