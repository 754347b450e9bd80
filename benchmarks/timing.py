"""What the benchmarks share: a fair clock, one BLAS thread, and Markdown tables."""

import gc
import platform
import time
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits


def race(rivals: Mapping[str, Callable[[], object]], *, rounds: int = 3) -> dict[str, float]:
    """The least CPU seconds of each, on one thread. They take turns, so a busy spell hits them alike."""
    seconds = dict.fromkeys(rivals, float("inf"))
    with threadpool_limits(1):
        for _ in range(rounds):
            for name, call in rivals.items():
                seconds[name] = min(seconds[name], _cpu_seconds(call))
    return seconds


def _cpu_seconds(call: Callable[[], object]) -> float:
    gc.disable()
    try:
        started = time.process_time()
        call()
        return time.process_time() - started
    finally:
        gc.enable()


def blas_rate() -> float:
    """Floating-point operations a second in a large matrix product, which is as fast as BLAS gets."""
    matrix = np.ones((1000, 1000))
    other = matrix.copy()
    return 2 * 1000**3 / race({"product": lambda: matrix @ other}, rounds=7)["product"]


def machine() -> str:
    """One line on what the figures were measured with. A forced older BLAS kernel halves its speed."""
    libraries = [library for library in threadpool_info() if library["user_api"] == "blas"]
    kernels = sorted({f"{each['internal_api']} ({each.get('architecture')} kernel)" for each in libraries})
    return (
        f"{platform.machine()}, Python {platform.python_version()}, numpy {np.__version__}, "
        f"{', '.join(kernels) or 'BLAS not identified'}; CPU time on one thread."
    )


def near(shape: Sequence[int], rng: np.random.Generator) -> tuple[int, ...]:
    """A shape with each length within a quarter of this one's, so that nothing is tuned to a case."""
    return tuple(max(2, round(length * rng.uniform(0.75, 1.25))) for length in shape)


def figure(value: float) -> str:
    """Three significant digits, or the whole number where it has more."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row is printed as it comes, so a generator shows its progress."""
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
