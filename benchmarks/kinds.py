"""Every built-in kind at its default and at about ten times its size, worst first."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import numpy as np

import figwright.kinds
from benchmarks.timing import figure, print_table, race
from figwright.charts.export import render
from figwright.records.conversion import convert, with_arrays
from figwright.records.record import WIDTHS

MOST_SECONDS_AT_THE_DEFAULT = 5


def target(family: str, *shape: int, **more: float) -> dict[str, Any]:
    return {"target": {"family": family, "shape": shape, **more}}


_EXAMINED = target("planted", 26, 22, 17, noise=0.05)
_RATINGS = {"users": 250, "items": 250}
_SOUNDS = {"samples": 320_000}
_PLANT = {"inputs": {f"in {n}": n for n in range(1, 7)}, "outputs": {f"out {n}": n for n in range(7, 13)}}
_KOLDA = {"rank": 10, "collinearity": 0.8}
_FACTORS = np.random.default_rng(0).integers(-9, 10, (3, 12, 17)).tolist()

# Ten times the entries, starts, sweeps or draws, or as near to that as the kind's limits allow.
LARGER: dict[str, dict[str, Any]] = {
    "binary_form": {"coefficients": [(7 * n * n) % 23 - 11 for n in range(31)]},
    "block_rank_routes": {"points": 405},
    "border_sequence": {"n": list(range(1, 101))},
    "completion": _RATINGS,
    "completion_spread": _RATINGS,
    "core_diagonal": target("hilbert", 26, 26, 26),
    "cp_components": _EXAMINED,
    "cp_diagnosis": _EXAMINED,
    "criteria_table": {"sizes": list(range(3, 10))},
    "cumulant_rotation": _SOUNDS,
    "decomposition_count": {"shape": [3, 4, 7]},
    "eckart_young": {"size": 38},
    "eigenvector_sensitivity": {"size": 19},
    "filter_factors": {"size": 202},
    "gamma_trick": {"paths": 500},
    "gram_schmidt_panel": {"size": 25},
    "hosvd_bounds": target("hilbert", 26, 26, 26),
    "hyperdeterminant_plane": {"cells": 202},
    "identifiability_bounds": {"sizes": list(range(3, 15))},
    "identifiability_census": {"entries": 700},
    "impulse_response": _PLANT | {"lags": 38},
    "kahan_pivoting": {"sizes": [32, 63, 95, 126]},
    "method_comparison": target("planted", 54, 43, 32, **_KOLDA, noise=0.2),
    "mixed_signals": _SOUNDS,
    "multi_start_agreement": {"starts": 100},
    "noise_sensitivity": target("planted", 54, 43, 32, **_KOLDA),
    "numerical_rank": {"size": 32},
    "orbit_table": {"lowest": -1, "highest": 2},
    "orthogonality_loss": {"size": 25},
    "plant_inverse": _PLANT | {"lags": [12, 38]},
    "plant_log": _PLANT,
    "rank_scan": _EXAMINED,
    "ratings_overview": _RATINGS,
    "ridge_price_list": {"starts": 40},
    "ridge_schedule": {"sweeps": 30_000},
    "secant_dimensions": {"shape": [6, 6, 7]},
    "sketch_and_deflate": {"size": 202},
    "step_conditioning": {"starts": 90},
    "step_solvers": {"sweeps": 30_000},
    "storage_counts": {"length": 200, "rank": 40},
    "swamp_diagnosis": {"runs": 2000},
    "swamp_run": {"sweeps": 200_000},
    "train_ranks": {"cases": {name: target(name, *[10] * 5) for name in ("product", "hilbert", "noise")}},
    "train_storage": target("sine_sum", *[9] * 6),
    "typical_rank": {"draws": 200_000},
    "unfolding_spectra": target("hilbert", 22, 24, 26),
    "uniqueness_certificate": {"factors": _FACTORS},
    "unmixing": _SOUNDS,
}


def seconds(name: str, declared: dict[str, Any], *, rounds: int) -> tuple[float, float]:
    """To measure, and to draw at both widths."""
    kind = import_module(f"figwright.kinds.{name}")
    settings, results = kind.Settings(**declared), {}

    def measure() -> None:
        results.update(with_arrays(convert(kind.measure(settings, np.random.default_rng(0))).results))

    def draw() -> None:
        for width in WIDTHS.values():
            render(lambda sheet: kind.draw(sheet, results, settings), width)

    spent = race({"measure": measure, "draw": draw}, rounds=rounds)
    return spent["measure"], spent["draw"]


def run() -> None:
    names = [found.name for found in iter_modules(figwright.kinds.__path__)]
    # The first of two rounds pays for imports and compilation.
    spent = {name: (*seconds(name, {}, rounds=2), *seconds(name, LARGER[name], rounds=1)) for name in names}
    print_table(
        ("Kind", "Measure, ms", "Draw, ms", "Measure at 10×, ms", "Draw at 10×, ms"),
        (
            (name, *(figure(1000 * each) for each in spent[name]))
            for name in sorted(names, key=lambda name: -sum(spent[name]))
        ),
    )
    slowest = max(names, key=lambda name: sum(spent[name][:2]))
    print(
        f"The slowest at its default is {slowest}, at {figure(sum(spent[slowest][:2]))} s. "
        f"The target is {MOST_SECONDS_AT_THE_DEFAULT} s.\n"
    )
