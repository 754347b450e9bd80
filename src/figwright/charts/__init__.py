"""The house charts. Each takes the figure that `draw` is given, or one of its `panels`."""

from figwright.charts import export
from figwright.charts.heatmaps import heat
from figwright.charts.lettering import number
from figwright.charts.planes import plane
from figwright.charts.plots import Plot, lines, plot, scatter
from figwright.charts.rows import Rows, bars, strips
from figwright.charts.scales import Axis, log
from figwright.charts.sheet import Panel, panels
from figwright.charts.tables import table

__all__ = [
    "Axis",
    "Panel",
    "Plot",
    "Rows",
    "bars",
    "export",
    "heat",
    "lines",
    "log",
    "number",
    "panels",
    "plane",
    "plot",
    "scatter",
    "strips",
    "table",
]
