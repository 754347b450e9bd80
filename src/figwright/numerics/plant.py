"""A linear plant as an outputs × inputs × lags tensor H, with y(t) = Σₖ H[:, :, k] u(t − k).

Records of inputs and outputs have a row for each time.
"""

import numpy as np

from figwright.numerics.arrays import Array, finite
from figwright.numerics.norms import column_norms


def histories(inputs: Array, lags: int) -> Array:
    """For each time from `lags` − 1 on, the inputs now and before: times × inputs × lags."""
    if lags < 1:
        raise ValueError(f"there must be 1 lag or more, not {lags}")
    if len(inputs) < lags:
        raise ValueError(f"{len(inputs)} samples are too few for {lags} lags")
    return np.lib.stride_tricks.sliding_window_view(inputs, lags, axis=0)[:, :, ::-1]


def _design(inputs: Array, lags: int) -> Array:
    past = histories(inputs, lags)
    return past.reshape(len(past), -1)


def impulse_response(inputs: Array, outputs: Array, lags: int) -> Array:
    """H by least squares, on the times whose whole history is known."""
    inputs, outputs = finite(inputs, "the record of inputs"), finite(outputs, "the record of outputs")
    if (inputs.ndim, outputs.ndim) != (2, 2) or len(inputs) != len(outputs):
        raise ValueError(f"both records need a row for each time, not {inputs.shape} and {outputs.shape}")
    design = _design(inputs, lags)
    spreads = column_norms(design)
    spreads[spreads == 0] = 1
    solution, _, rank, _ = np.linalg.lstsq(design / spreads, outputs[lags - 1 :])
    if rank < design.shape[1] or len(design) == rank:
        raise ValueError(f"{len(inputs)} samples of these inputs do not determine {lags} lags")
    return (solution.T / spreads).reshape(outputs.shape[1], inputs.shape[1], lags)


def predicted(response: Array, inputs: Array) -> Array:
    """The outputs from time `lags` − 1 on."""
    return np.tensordot(histories(inputs, response.shape[2]), response, ([1, 2], [1, 2]))


def residuals(response: Array, inputs: Array, outputs: Array) -> Array:
    return outputs[response.shape[2] - 1 :] - predicted(response, inputs)


def standard_errors(response: Array, inputs: Array, outputs: Array) -> Array:
    """The textbook standard error of each entry of H. It assumes residuals that are uncorrelated in time."""
    design = _design(inputs, response.shape[2])
    variances = np.sum(residuals(response, inputs, outputs) ** 2, axis=0) / (len(design) - design.shape[1])
    leverage = np.sum(np.linalg.pinv(design) ** 2, axis=1)
    return np.sqrt(np.outer(variances, leverage)).reshape(response.shape)


def autocorrelation(series: Array) -> Array:
    """Each column's correlation with itself one step later."""
    centred = series - series.mean(axis=0)
    return np.sum(centred[1:] * centred[:-1], axis=0) / np.sum(centred**2, axis=0)


def lag_zero_inverse(response: Array, wanted: Array) -> Array:
    """The input that gives `wanted` at once, from a plant at rest."""
    return np.linalg.pinv(response[:, :, 0]) @ wanted


def steady_inverse(response: Array, wanted: Array) -> Array:
    """The input that gives `wanted` when it is held for every lag."""
    return np.linalg.pinv(response.sum(axis=2)) @ wanted


def stacked_inverse(response: Array, wanted: Array, units: Array | None = None) -> Array:
    """The smallest history (inputs × lags) that ends in `wanted`, with each input measured in its `units`."""
    outputs, inputs, lags = response.shape
    scale = np.ones((inputs, 1)) if units is None else units[:, None]
    return scale * (np.linalg.pinv((response * scale).reshape(outputs, -1)) @ wanted).reshape(inputs, lags)
