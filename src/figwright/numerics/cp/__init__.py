"""The CP decomposition: a tensor as a sum of rank-one terms. Importing it loads numpy alone."""

from figwright.numerics.arrays import Array
from figwright.numerics.cp.algebra import (
    Factors,
    balanced,
    canonical,
    normalised,
    reconstruct,
    relative_error,
    term_sizes,
)
from figwright.numerics.cp.alternating import als
from figwright.numerics.cp.fit import Fit, Stop, best_fit, random_starts
from figwright.numerics.cp.inputs import Penalty
from figwright.numerics.cp.matching import Consensus, agreement, congruence, consensus, match_terms
from figwright.numerics.cp.newton import gauss_newton
from figwright.numerics.multilinear import khatri_rao, unfold
from figwright.numerics.norms import unit_columns

__all__ = [
    "Array",
    "Consensus",
    "Factors",
    "Fit",
    "Penalty",
    "Stop",
    "agreement",
    "als",
    "balanced",
    "best_fit",
    "canonical",
    "congruence",
    "consensus",
    "gauss_newton",
    "khatri_rao",
    "match_terms",
    "normalised",
    "random_starts",
    "reconstruct",
    "relative_error",
    "term_sizes",
    "unfold",
    "unit_columns",
]
