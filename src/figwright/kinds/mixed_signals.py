"""Independent sounds and their mixes, by loudness over time, and how far each is from Gaussian.

Results:
names: the sources
condition: the condition number of the mixing matrix
seconds: the middle of each of 80 stretches of time
source_loudness: for each source, its root mean square in each stretch
mix_loudness: the same for each mix, scaled to variance 1
source_kurtosis: each source's excess kurtosis, which is 0 for a Gaussian
mix_kurtosis: each mix's
source_correlation: the largest correlation between two sources, in size
mix_correlation: the same between two mixes
source_clips: with `play`, the opening seconds of each source
mix_clips: and of each mix
"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import figwright
from figwright import charts
from figwright.numerics.unmixing import standardised
from figwright.targets.voices import Voices

TITLE = "The loudness of independent sounds, and of their mixes"
CAPTION = """The loudness of {{ names | length }} {% if settings.sources is string %}simulated
{% endif %}sources and their mixes. The sources have excess kurtosis {{ source_kurtosis }}, and the mixes
{{ mix_kurtosis }}. The largest correlation is {{ source_correlation }} between sources and
{{ mix_correlation }} between mixes."""

STRETCHES = 80


class Settings(Voices):
    play: bool = False
    """Whether to keep clips of the sources and the mixes."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    mixture = settings.mixture(rng)
    results = {
        "names": mixture.names,
        "condition": np.linalg.cond(mixture.matrix),
        "seconds": (np.arange(STRETCHES) + 0.5) * settings.samples / STRETCHES / mixture.rate,
    }
    for name, signals in (("source", mixture.sources), ("mix", standardised(mixture.mixes))):
        loudness = [np.sqrt(np.mean(part**2, axis=1)) for part in np.array_split(signals, STRETCHES, axis=1)]
        results |= {
            f"{name}_loudness": np.round(loudness, 2).T,
            f"{name}_kurtosis": np.mean(signals**4, axis=1) - 3,
            f"{name}_correlation": figwright.within(
                np.abs(np.triu(np.corrcoef(signals), 1)).max(), abs=1e-12
            ),
            f"{name}_clips": mixture.clips(name, signals) if settings.play else [],
        }
    return results


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    names = list(results["names"])
    titles = [*names, *(f"mix {number}" for number in range(1, len(names) + 1))]
    rows = [*results["source_loudness"], *results["mix_loudness"]]
    loudness = charts.Axis(limits=(0, np.max(rows)))
    for place, panel in enumerate(charts.panels(figure, titles, columns=3)):
        colour = place if place < len(names) else "muted"
        plot = charts.plot(panel, x="seconds", y=loudness, height=70)
        plot.band(results["seconds"], 0, rows[place], colour=colour)
        plot.line(results["seconds"], rows[place], colour=colour)
