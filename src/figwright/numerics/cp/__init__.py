"""The CP decomposition: a tensor as a sum of rank-one terms. Importing it loads numpy alone."""

from figwright.numerics.cp.algebra import (
    Array,
    Factors,
    balanced,
    canonical,
    khatri_rao,
    normalised,
    reconstruct,
    relative_error,
    term_sizes,
    unfold,
    unit_columns,
)
from figwright.numerics.cp.alternating import Penalty, als
from figwright.numerics.cp.fit import Fit, Stop, best_fit, random_starts
from figwright.numerics.cp.matching import Consensus, agreement, congruence, consensus, match_terms
from figwright.numerics.cp.newton import gauss_newton
from figwright.numerics.cp.uniqueness import Kruskal, k_rank, kruskal, kruskal_generic

__all__ = [
    "Array",
    "Consensus",
    "Factors",
    "Fit",
    "Kruskal",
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
    "k_rank",
    "khatri_rao",
    "kruskal",
    "kruskal_generic",
    "match_terms",
    "normalised",
    "random_starts",
    "reconstruct",
    "relative_error",
    "term_sizes",
    "unfold",
    "unit_columns",
]
