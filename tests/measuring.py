"""Run a built-in kind without the engine around it."""

from importlib import import_module

import numpy as np

from figwright import charts
from figwright.records.conversion import convert, with_arrays


def measured(kind, /, *, seed=0, **settings):
    """The kind's results, as `draw` would be given them."""
    module = import_module(f"figwright.kinds.{kind}")
    returned = module.measure(module.Settings(**settings), np.random.default_rng(seed))
    return with_arrays(convert(returned).results)


def drawn(kind, /, *, width=640, **settings):
    """The kind's figure, as SVG."""
    module = import_module(f"figwright.kinds.{kind}")
    results = measured(kind, **settings)
    return charts.export.render(
        lambda figure: module.draw(figure, results, module.Settings(**settings)), width
    )
