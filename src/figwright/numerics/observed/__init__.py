"""CP on the observed cells of a tensor alone, with non-negative factors if asked."""

from figwright.numerics.observed.alternating import observed_als
from figwright.numerics.observed.cells import Cells

__all__ = ["Cells", "observed_als"]
