"""Which columns of a table are labels, and which hold values."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from figwright.targets.files import RowError
from figwright.targets.files.numerals import is_missing, is_numeral, label_numbers
from figwright.targets.files.sheet import Sheet

# A long table with more cells than this for each row is taken for a misreading.
SPARSEST = 1000


@dataclass(frozen=True)
class Layout:
    labels: list[int]
    values: list[int]
    """One column in a long table. In a wide one, a column for each level of the last mode."""
    modes: list[str]

    @property
    def wide(self) -> bool:
        return len(self.modes) > len(self.labels)


def find_layout(sheet: Sheet, modes: Sequence[str] | int | None, variable: str | None) -> Layout:
    """`modes` names or counts the modes, and `variable` names a long table's column of values."""
    header, places = sheet.header, range(len(sheet.header))
    if variable is not None and variable not in header:
        raise ValueError(f'no column is called "{variable}". The columns are: {", ".join(header)}')
    names = list(modes) if isinstance(modes, Sequence) else []
    count = modes if isinstance(modes, int) else len(names)
    if names and all(name in header for name in names[:-1]):
        labels = [header.index(name) for name in names if name in header]
    elif variable is not None:
        labels = [place for place in places if header[place] != variable][: count or None]
    elif count:
        labels = list(range(count if count == len(header) - 1 else count - 1))
    else:
        labels = list(range(_label_count(sheet)))
        if labels == [0] and not any(header):
            _refuse_bare_matrix(sheet)
    values = [header.index(variable)] if variable else [place for place in places if place not in labels]
    wide = len(values) > 1 or count > len(labels)
    if not values or (count and count != len(labels) + wide):
        raise ValueError(
            f"`modes` gives {count} modes, which does not fit the columns ({', '.join(header[:12])}). "
            "Name each label column, then a wide table's last mode; `variable` names a long table's values"
        )
    found = [header[place] or f"mode {place}" for place in labels] + ["column"] * wide
    return Layout(labels, values, names or found)


def _label_count(sheet: Sheet) -> int:
    """Labels come first, and are the columns that between them name each row once and fill a grid."""
    header, rows, long = sheet.header, len(sheet.rows), len(sheet.header) - 1
    texts = [place for place, column in enumerate(sheet.columns) if _is_text(column)]
    least = max(texts, default=0) + 1
    levels = [len(set(column)) for column in sheet.columns]
    measured = any(2 * levels[place] > rows for place in range(least) if place not in texts)
    if texts and (least > long or (measured and prod(levels[:least]) > 10 * rows)):
        row, text = next(cell for cell in zip(sheet.rows, sheet.columns[least - 1], strict=True) if cell[1])
        raise RowError(
            row,
            f'column {least} ("{header[least - 1]}") holds text, such as "{text[:40]}", after the values. '
            "Put the labels first and plain numbers last, or name the columns with `modes` and `variable`",
        )
    named = max((place + 1 for place, name in enumerate(header) if not is_numeral(name)), default=0)
    if least <= named < long:
        return named
    if least == long or header[-1].lower() == "value":
        return long
    keys = {
        count: len(set(zip(*sheet.columns[:count], strict=True)))
        for count in range(least, long + 1)
        if count == least or prod(levels[:count]) <= SPARSEST * rows
    }
    best = max(keys, key=lambda count: keys[count] ** 2 / prod(levels[:count]))
    could_be_long = long in keys and all(
        2 * levels[place] <= rows and all(sheet.columns[place]) for place in range(best, long)
    )
    if best == long or not could_be_long:
        return best
    if rows - keys[best] > max(2, rows / 10):
        return long
    if keys[best] >= 0.9 * prod(levels[:best]) and min(levels[best:long]) > 1:
        return best
    raise RowError(
        sheet.rows[0],
        f'column {best + 1} ("{header[best]}") could hold labels or values. Set `modes` to '
        f"{long} if only the last column holds values, or name the modes"
        + (f", or set it to {best + 1} if the values begin there" if best + 1 < long else ""),
    )


def _refuse_bare_matrix(sheet: Sheet) -> None:
    """Its first column would be lost as labels. Numbers that do label the rows come in order."""
    numbers = label_numbers(sheet.columns[0])
    if numbers and numbers not in (sorted(numbers), sorted(numbers, reverse=True)):
        raise RowError(
            sheet.rows[0],
            "column 1 could hold labels or values. If it holds labels, give the table a header; "
            "otherwise put a column of labels before it, or save the matrix as .npy",
        )


def _is_text(column: Sequence[str]) -> bool:
    """By majority, so that a slip among numbers is reported at its row."""
    sample = [cell for cell in column[:: len(column) // 200 + 1] if not is_missing(cell)]
    return 2 * sum(map(is_numeral, sample)) < len(sample)
