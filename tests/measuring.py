"""Run a built-in kind without the engine around it."""

from functools import cache
from importlib import import_module

import numpy as np

from figwright import charts
from figwright.records.conversion import convert, with_arrays


def converted(kind, settings, seed=0):
    """The kind's results and their tolerances. Many tests want the defaults, which are measured once."""
    return _converted(kind, settings, seed) if settings else _at_the_defaults(kind, seed)


def _converted(kind, settings, seed):
    module = import_module(f"figwright.kinds.{kind}")
    return convert(module.measure(module.Settings(**settings), np.random.default_rng(seed)))


@cache
def _at_the_defaults(kind, seed):
    return _converted(kind, {}, seed)


def measured(kind, /, *, seed=0, **settings):
    """The kind's results, as `draw` would be given them."""
    return with_arrays(converted(kind, settings, seed).results)


def drawing(kind, results, settings):
    """What `charts.export.render` takes."""
    module = import_module(f"figwright.kinds.{kind}")
    return lambda figure: module.draw(figure, results, module.Settings(**settings))


def drawn(kind, /, *, width=640, **settings):
    """The kind's figure, as SVG."""
    return charts.export.render(drawing(kind, measured(kind, **settings), settings), width)
