"""ALS in machine code, for many starts at once. Importing any module here loads numba.

A batch keeps its starts side by side: with `count` starts, term j of start s is column j·count + s of
every matrix. Products with the tensor treat those columns as one wide matrix, and the small solves
take neighbouring starts as the lanes of a vector. Nothing sums across columns, so a start's bits do
not depend on which others are beside it.
"""
