"""A tensor from a long or a wide table. A cell that no row gives is missing."""

from math import prod
from unicodedata import normalize

import numpy as np

from figwright.targets.family import Specimen, check_shape
from figwright.targets.files import RowError
from figwright.targets.files.layout import Layout
from figwright.targets.files.numerals import decimal_mark, label_numbers, number
from figwright.targets.files.sheet import Sheet

Labels = list[str] | list[float]


def tabulated(sheet: Sheet, layout: Layout, decimal: str | None) -> Specimen:
    cells = (cell for place in layout.values for cell in zip(sheet.rows, sheet.columns[place], strict=True))
    mark = decimal or decimal_mark(cells, sheet.delimiter)
    values = np.column_stack([_values(sheet, place, mark) for place in layout.values])
    labels, indices = zip(*(_levels(sheet, place) for place in layout.labels), strict=True)
    lengths = tuple(map(len, labels))
    if layout.wide:
        labels += (_column_labels(sheet, layout.values),)
    shape = check_shape(tuple(map(len, labels)))
    strides = [prod(lengths[mode + 1 :]) for mode in range(len(lengths))]
    positions = np.array(strides) @ np.array(indices)
    _refuse_repeats(sheet, layout, positions)
    for place, index, stride in zip(layout.labels, indices, strides, strict=True):
        _refuse_respellings(sheet, place, positions - index * stride)
    tensor = np.full(shape, np.nan)
    tensor.reshape(-1, len(layout.values))[positions] = values
    return Specimen(tensor, modes=layout.modes, labels=labels)


def _column(sheet: Sheet, place: int) -> str:
    return f'column "{sheet.header[place]}"' if sheet.header[place] else f"column {place + 1}"


def _values(sheet: Sheet, place: int, mark: str) -> list[float]:
    values = []
    for row, text in zip(sheet.rows, sheet.columns[place], strict=True):
        if (value := number(text, mark)) is None or abs(value) == np.inf:
            raise RowError(
                row,
                f'"{text[:40]}" in {_column(sheet, place)} is not a number with the decimal mark "{mark}". '
                "Leave a missing value empty, or write NA",
            )
        values.append(value)
    return values


def _levels(sheet: Sheet, place: int) -> tuple[Labels, np.ndarray]:
    """A label column's levels, and each row's. Numbers are put in order; texts keep that of the file."""
    column = sheet.columns[place]
    texts = list(dict.fromkeys(column))
    if "" in texts:
        raise RowError(sheet.rows[column.index("")], f"{_column(sheet, place)} has no label")
    numbers = label_numbers(texts)
    labels: Labels = sorted(set(numbers)) if numbers else texts
    order = {label: index for index, label in enumerate(labels)}
    index_of = {text: order[label] for text, label in zip(texts, numbers or texts, strict=True)}
    return labels, np.array([index_of[text] for text in column])


def _column_labels(sheet: Sheet, places: list[int]) -> Labels:
    names = [sheet.header[place] or str(place + 1) for place in places]
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise ValueError(f'the header, above row {sheet.rows[0]}, has two columns called "{twice}"')
    return label_numbers(names) or names


def _refuse_repeats(sheet: Sheet, layout: Layout, positions: np.ndarray) -> None:
    _, firsts, groups = np.unique(positions, return_index=True, return_inverse=True)
    if len(repeats := np.flatnonzero(firsts[groups] != np.arange(len(positions)))):
        again, first = repeats[0], firsts[groups[repeats[0]]]
        cell = ", ".join(sheet.columns[place][again] for place in layout.labels)
        raise RowError(
            sheet.rows[again],
            f"the cell ({cell}) is repeated from row {sheet.rows[first]}. Keep one of the two, or, if "
            "another column tells them apart, list the label columns in `modes`",
        )


def _refuse_respellings(sheet: Sheet, place: int, others: np.ndarray) -> None:
    """Red and RED are two labels only if both come with the same `others`, the rest of a row's labels."""
    column = sheet.columns[place]
    spellings: dict[str, str] = {}
    for text in dict.fromkeys(column):
        first = spellings.setdefault(normalize("NFKC", text).casefold().rstrip("."), text)
        if first != text and not np.intersect1d(*(others[np.array(column) == t] for t in (first, text))).size:
            raise RowError(
                sheet.rows[column.index(text)],
                f'is "{text}" the "{first}" of row {sheet.rows[column.index(first)]}? '
                "Spell them alike, or further apart",
            )
