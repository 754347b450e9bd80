"""A small tensor that holds nearly all of a large one that has low rank."""

import numpy as np

from figwright.numerics.arrays import Array


def compress(tensor: Array, length: int) -> tuple[Array, list[Array]]:
    """The core and the bases, from projecting each mode in turn on `length` directions near its leading ones.

    They come from subspace iteration, which takes a few passes and no copy of the tensor. An SVD of each
    unfolding would take longer than the whole fit, and the polish makes up for the difference.
    """
    core, bases = tensor, []
    probes = np.random.default_rng(0)
    for rows in tensor.shape:
        matrix = core.reshape(rows, -1)
        basis = probes.standard_normal((rows, min(rows, length)))
        for _ in range(2):
            basis = np.linalg.qr(matrix @ (matrix.T @ basis)).Q
        # The mode just done goes to the back, which brings the next one to the front.
        core = matrix.T @ basis
        bases.append(basis)
    return core.reshape([basis.shape[1] for basis in bases]), bases
