"""Essays whose numbers are measured. The names here are what a kind needs; each loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from figwright import charts, numerics, targets
    from figwright.records.datasets import data
    from figwright.records.parts import spread
    from figwright.records.settings import Settings
    from figwright.records.values import BadInput, attachment, noise, within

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

_HOMES = {
    "BadInput": "values",
    "Settings": "settings",
    "attachment": "values",
    "data": "datasets",
    "noise": "values",
    "spread": "parts",
    "within": "values",
}


def __getattr__(name: str) -> object:
    if name in _HOMES:
        return getattr(import_module(f"figwright.records.{_HOMES[name]}"), name)
    if name in __all__:
        return import_module(f"figwright.{name}")
    raise AttributeError(f"module 'figwright' has no attribute {name!r}")
