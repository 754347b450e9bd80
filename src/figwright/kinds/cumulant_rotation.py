"""What turning the whitened mixes does to their covariance, and to their fourth cumulant.

Results:
degrees: the angles by which the first two outputs of JADE are turned into each other
covariance_share: at each angle, the share of the covariance's squared norm that is on its diagonal
cumulant_share: the same for the fourth cumulant
whitened: the cumulant of the whitened mixes, unfolded to a row for each (i, j)
unmixed: the cumulant of JADE's outputs, likewise
whitened_share: the share on the diagonal of the first
unmixed_share: and of the second
"""

from typing import Any, Literal

import numpy as np
from matplotlib.figure import Figure

import figwright
from figwright import charts
from figwright.numerics import unmixing
from figwright.targets.voices import Voices

TITLE = "The fourth cumulant of whitened mixes, as they are turned"
CAPTION = """The diagonal holds {{ whitened_share | percent(1) }} of the squared fourth cumulant after
whitening, {{ unmixed_share | percent(1) }} after JADE's rotation, and
{{ at(degrees=45).cumulant_share | percent(1) }} once two of its outputs are turned by 45°."""


class Settings(Voices):
    show: Literal["turn", "entries"] = "turn"
    """Draw the diagonal's share against the angle, or the cumulant's entries before and after JADE."""


def measure(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    mixture = settings.mixture(rng)
    white, count = unmixing.whitening(mixture.mixes) @ mixture.mixes, len(mixture.names)
    rotation = unmixing.matched(unmixing.jade(white), white, mixture.sources)
    before, covariance = unmixing.fourth_cumulant(white), np.cov(rotation @ white, bias=True)
    after = unmixing.rotated(before, rotation)
    degrees = np.arange(0, 181, 3)
    turns = [unmixing.plane_rotation(count, 0, 1, angle) for angle in np.radians(degrees)]
    return {
        "degrees": degrees,
        "covariance_share": [unmixing.diagonal_share(unmixing.rotated(covariance, turn)) for turn in turns],
        "cumulant_share": [unmixing.diagonal_share(unmixing.rotated(after, turn)) for turn in turns],
        "whitened": figwright.within(before.reshape(count**2, -1).round(3), abs=1e-3),
        "unmixed": figwright.within(after.reshape(count**2, -1).round(3), abs=1e-3),
        "whitened_share": unmixing.diagonal_share(before),
        "unmixed_share": unmixing.diagonal_share(after),
    }


def draw(figure: Figure, results: dict[str, Any], settings: Settings) -> None:
    if settings.show == "turn":
        shares = {"fourth cumulant": results["cumulant_share"], "covariance": results["covariance_share"]}
        angle = charts.Axis("degrees by which two outputs are turned", ticks=range(0, 181, 45))
        charts.lines(
            figure, results["degrees"], shares, x=angle, y=charts.Axis("share on the diagonal", percent=True)
        )
        return
    count = round(len(results["unmixed"]) ** 0.5)
    pairs = [f"{i + 1}{j + 1}" for i, j in np.ndindex(count, count)]
    shade = charts.Axis("entry", limits=(0, np.abs([results["whitened"], results["unmixed"]]).max()))
    panels = charts.panels(figure, ["After whitening", "After JADE"])
    for panel, name in zip(panels, ("whitened", "unmixed"), strict=True):
        charts.heat(panel, results[name], rows=pairs, columns=pairs, y="ij", x="kl", shade=shade)
