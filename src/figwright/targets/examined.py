"""The settings shared by the kinds that ask whether a tensor's factors can be trusted."""

from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from figwright.numerics import cp, trust
from figwright.numerics.streams import stream
from figwright.records.settings import Settings
from figwright.records.values import BadInput
from figwright.targets import Planted, Specimen, Target

FittedRank = Annotated[int, Field(ge=1, le=40)]
# Cells times sweeps: about a third of a second for a start that never converges.
CELL_SWEEPS = 500_000_000


class Examined(Settings):
    """Kinds with the same values here, and the same seed, get the same fit at a rank."""

    target: Target = Planted(shape=(12, 10, 8), rank=3, noise=0.05)
    """The tensor, with its samples along the first mode. Missing cells are left out of the fit."""
    nonnegative: bool = False
    """Whether to keep every factor non-negative, as spectra and concentrations are."""
    starts: int = Field(default=10, ge=1, le=200)
    """The number of random starts for each fit."""
    sweeps: int | None = Field(default=None, ge=1, le=100_000)
    """The most sweeps that a start may use. By default 3000, and down to 300 for a large tensor."""

    def specimen(self, rng: np.random.Generator) -> Specimen:
        specimen = self.target.make_nonzero(stream(rng, "target"), holes=True)
        if self.nonnegative and not np.any(specimen.tensor > 0):
            raise BadInput("no cell of the target is positive, so non-negative factors can fit none of it")
        return replace(specimen, modes=specimen.modes or [f"mode {m}" for m in range(specimen.tensor.ndim)])

    def examine(self, tensor: cp.Array, rank: int, rng: np.random.Generator) -> trust.Examination:
        return trust.examine(tensor, **self.fitting(tensor, rank, rng))

    def fitting(self, tensor: cp.Array, rank: int, rng: np.random.Generator) -> dict[str, Any]:
        """The starts and the options for a fit of this rank."""
        starts = cp.random_starts(stream(rng, "starts", rank), tensor.shape, rank, self.starts)
        sweeps = self.sweeps or int(np.clip(CELL_SWEEPS // tensor.size, 300, 3000))
        return {"starts": starts, "sweeps": sweeps, "nonnegative": self.nonnegative}
