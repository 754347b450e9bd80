"""Ticks for plain matplotlib axes, whose own would need mathtext or crowd a small figure."""

from matplotlib import ticker
from matplotlib.axis import Axis

from figwright.charts.lettering import number
from figwright.charts.scales import log_ticks

_IN_MATHTEXT = ticker.LogFormatter | ticker.LogitFormatter


def set_ticks(axis: Axis, most: int) -> None:
    """Replace matplotlib's choices with at most so many ticks, labelled in Unicode. Keep the author's."""
    locator, formatter = axis.get_major_locator(), axis.get_major_formatter()
    if isinstance(axis.get_minor_formatter(), _IN_MATHTEXT):
        axis.set_minor_formatter(ticker.NullFormatter())
    if isinstance(formatter, _IN_MATHTEXT):
        axis.set_major_formatter(lambda value, _: number(value, 9))
    elif isinstance(formatter, ticker.ScalarFormatter):
        formatter.set_useMathText(False)
    if type(locator) is ticker.LogLocator:
        _set_log_ticks(axis, formatter, most)
    elif type(locator) is ticker.AutoLocator:
        axis.set_major_locator(ticker.MaxNLocator(most, steps=[1, 2, 5, 10]))
        if type(formatter) is ticker.ScalarFormatter:
            axis.set_major_formatter(lambda value, _: _linear_label(axis, value))


def _set_log_ticks(axis: Axis, formatter: ticker.Formatter, most: int) -> None:
    axis.set_minor_locator(ticker.NullLocator())
    # A ScalarFormatter writes its power of ten apart from the labels, where a house frame would lose it.
    if type(formatter) is ticker.ScalarFormatter:
        axis.set_major_formatter(lambda value, _: number(value, 9))
    low, high = sorted(axis.get_view_interval())
    if getattr(axis.get_transform(), "base", 10) != 10:
        if isinstance(formatter, ticker.LogFormatter):
            axis.set_major_formatter(lambda value, _: number(value))
    elif labels := log_ticks(low, high, most):
        axis.set_major_locator(ticker.FixedLocator(list(labels)))
        if isinstance(formatter, ticker.LogFormatter):
            axis.set_major_formatter(ticker.FixedFormatter(list(labels.values())))
    else:
        axis.set_major_locator(ticker.MaxNLocator(most - 2))


def _linear_label(axis: Axis, value: float) -> str:
    """A tick that should be at zero can miss it by rounding."""
    low, high = axis.get_view_interval()
    return number(value if abs(value) > 1e-9 * abs(high - low) else 0, 12)
