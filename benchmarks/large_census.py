"""What the census to 15,000 entries would cost, from a few formats of each size."""

import resource
from functools import partial

import numpy as np

from benchmarks.timing import figure, print_table, race
from figwright.numerics.secants.census import proved_rank, tensor_formats

ON_REQUEST = True
ENTRIES = 15_000
SIZES = (500, 1000, 2000, 2900)
SAMPLE = 8


def run() -> None:
    rng, formats = np.random.default_rng(0), tensor_formats(3, ENTRIES)
    entries = np.array([format.entries for format in formats])
    seconds = []
    for size in SIZES:
        near = rng.choice(np.flatnonzero(abs(entries - size) < size / 40), SAMPLE, replace=False)
        tests = {str(index): partial(proved_rank, formats[index], rng) for index in near}
        seconds.append(np.mean(list(race(tests, rounds=1).values())))
    print_table(("Entries", "Seconds a format"), zip(SIZES, map(figure, seconds), strict=True))
    # Elimination is cubic, and what else is in the largest sample grows more slowly.
    hours = seconds[-1] * np.sum((entries / SIZES[-1]) ** 3) / 3600
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{len(formats):,} formats: about {figure(hours)} CPU hours. The sample took {figure(peak)} GB.")
