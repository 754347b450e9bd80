"""Plain logs: numbers parted by commas or white space, under an optional header. # begins a comment."""

import numpy as np

from figwright.targets.files import RowError
from figwright.targets.files.numerals import is_missing, is_numeral


def numeric_columns(content: bytes, count: int) -> np.ndarray:
    """The first `count` columns, with a row for each line."""
    lines = enumerate(content.decode("utf-8-sig", errors="replace").splitlines(), 1)
    rows = [(row, text) for row, line in lines if (text := line.partition("#")[0]).strip()]
    delimiter = "," if rows and "," in rows[-1][1] else None
    if rows and _names_a_column(rows[0][1].split(delimiter)[0].strip()):
        del rows[0]
    if not rows:
        raise ValueError("it has no rows of numbers")

    def parsed(some: list[tuple[int, str]]) -> np.ndarray:
        try:
            table = np.loadtxt([line for _, line in some], delimiter=delimiter, usecols=range(count), ndmin=2)
            if np.isfinite(table).all():
                return table
        except ValueError:
            pass
        if len(some) == 1:
            raise RowError(some[0][0], f'"{some[0][1][:60]}" does not begin with {count} finite numbers')
        # Halving finds the first bad row at the speed of the parser.
        return np.vstack([parsed(some[: len(some) // 2]), parsed(some[len(some) // 2 :])])

    return parsed(rows)


def _names_a_column(cell: str) -> bool:
    return not cell or not (is_numeral(cell) or is_missing(cell))
