"""Compiled solvers for "these terms sum to that tensor" over the complex numbers."""
