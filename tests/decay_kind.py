import numpy as np

import figwright

TITLE = "A quantity that shrinks by the same factor each step"
CAPTION = "After {{ settings.steps }} steps, {{ final }} is left."


class Settings(figwright.Settings):
    rate: float = 0.5
    steps: int = 20


def measure(settings, rng):
    values = settings.rate ** np.arange(settings.steps + 1)
    return {"values": values, "final": values[-1]}


def draw(figure, results, settings):
    axes = figure.subplots()
    axes.semilogy(results["values"])
    axes.set_xlabel("step")
