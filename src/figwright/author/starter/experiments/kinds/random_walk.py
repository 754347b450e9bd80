"""How far a random walk gets from its start.

Results:
step: the steps at which the distance is kept
distance: the root mean square distance from the start after each of them
power: the p for which the distance grows most nearly as step^p
"""

import numpy as np
from pydantic import Field

import figwright
from figwright import charts

TITLE = "The distance that a random walk covers"
CAPTION = """Over {{ settings.steps }} steps, the typical {{ colour("distance", 0) }} of
{{ settings.walkers }} walkers grows as the power {{ power | fixed(2) }} of the number of steps."""


class Settings(figwright.Settings):
    walkers: int = Field(default=100, ge=2, le=5000)
    """How many walks to average over."""
    steps: int = Field(default=1000, ge=10, le=10_000)
    """The length of each walk."""


def measure(settings, rng):
    positions = rng.choice([-1, 1], (settings.walkers, settings.steps)).cumsum(axis=1)
    round_steps = np.outer([1, 10, 100, 1000], [1, 2, 5]).ravel()
    step = np.union1d(round_steps[round_steps < settings.steps], [settings.steps])
    distance = np.sqrt(np.mean(positions[:, step - 1] ** 2, axis=0))
    return {"step": step, "distance": distance, "power": np.polyfit(np.log(step), np.log(distance), 1)[0]}


def draw(figure, results, settings):
    step = results["step"]
    plot = charts.plot(figure, x=charts.log("steps"), y=charts.log("distance from the start"))
    plot.reference(step, np.sqrt(step), "√steps")
    plot.line(step, results["distance"], "measured", markers=True)
