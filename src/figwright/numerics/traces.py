"""What runs record sweep by sweep, brought to one length and thinned to a fixed grid."""

from collections.abc import Iterable

import numpy as np

# Round numbers, so that a sentence can ask for a trace at sweep 200 or 3000.
_STEPS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8)


def round_sweeps(last: int) -> np.ndarray:
    """About ten sweeps a decade, from the first to `last`."""
    grid = np.rint(np.outer(10 ** np.arange(len(str(last))), _STEPS)).astype(int)
    return np.union1d(grid[grid < last], [last])


def stacked(traces: Iterable[np.ndarray], sweeps: int) -> np.ndarray:
    """A row for each trace. A run that ended early stays where it ended."""
    return np.array([np.append(trace, np.full(sweeps - len(trace), trace[-1])) for trace in traces])


def first_below(errors: np.ndarray, level: float) -> int | None:
    """The first sweep that ends with an error below `level`, if any does."""
    below = np.flatnonzero(errors < level)
    return int(below[0]) + 1 if below.size else None
