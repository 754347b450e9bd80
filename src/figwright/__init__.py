"""Essays whose numbers are measured. The names here are what a kind needs; each loads on first use."""

lazy from figwright import charts, numerics, targets
lazy from figwright.records.datasets import data
lazy from figwright.records.parts import spread
lazy from figwright.records.settings import Settings
lazy from figwright.records.values import BadInput, attachment, noise, within

__all__ = [
    "BadInput",
    "Settings",
    "attachment",
    "charts",
    "data",
    "noise",
    "numerics",
    "spread",
    "targets",
    "within",
]
