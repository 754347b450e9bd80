"""The table in a CSV file, without the title, blank rows and blank columns around it."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from figwright.targets.files import RowError
from figwright.targets.files.numerals import is_numeral

MAX_BYTES = 200_000_000

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    header: list[str]
    """A name for each column. All are empty if the file has no header."""
    columns: list[tuple[str, ...]]
    rows: list[int]
    """The line of the file on which each row begins."""
    delimiter: str


def read_sheet(path: Path, encoding: str) -> Sheet:
    if (size := path.stat().st_size) > MAX_BYTES:
        raise ValueError(
            f"it has {size:,} bytes, and the limit for a table is {MAX_BYTES:,}. Save it as .npy"
        )
    text = normalize("NFC", path.read_text(encoding, errors="backslashreplace"))
    if "\0" in text:
        raise ValueError(
            'this is not text in the expected encoding. Save it as UTF-8, or set `encoding` ("utf-16"?)'
        )
    delimiter = max("\t;,|", key=lambda delimiter: _regularity(text, delimiter))
    rows = list(_rows(text, delimiter))
    header, body = _table(rows)
    columns = list(zip(*(cells for _, cells in body), strict=True))
    kept = [place for place, column in enumerate(columns) if header[place] or any(column)]
    if not header[kept[0]] and len(kept) > 3 and _numbers_the_rows(*(columns[place] for place in kept[:2])):
        del kept[0]
    return Sheet([header[p] for p in kept], [columns[p] for p in kept], [line for line, _ in body], delimiter)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader, line = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if any(cells := [" ".join(cell.split()) for cell in cells]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise RowError(line, f"{error}. Is a quotation mark left open?") from None


def _regularity(text: str, delimiter: str) -> int:
    """How many of the first lines this delimiter cuts into the same number of cells."""
    lines = islice(io.StringIO(text[:1_000_000]), 100)
    widths = Counter(len(next(csv.reader([line[:100_000]], delimiter=delimiter), [])) for line in lines)
    return max((count for width, count in widths.items() if width > 1), default=0)


def _table(rows: list[Row]) -> tuple[list[str], list[Row]]:
    width = Counter(len(cells) for _, cells in reversed(rows)).most_common(1)[0][0] if rows else 0
    if width < 2 or len(rows) < 2:
        raise ValueError(
            "no table was found: it needs rows of labels and values, parted by commas, semicolons or tabs"
        )
    filled = max(sum(map(bool, cells[:width])) for _, cells in rows)
    firsts = Counter(_first(cells) for _, cells in rows)

    def is_data(cells: list[str]) -> bool:
        # A label comes back in other rows, which the name of a column does not.
        recurs = firsts[_first(cells)] > sum(other == cells for _, other in rows)
        return len(cells) >= width and bool(cells[0]) and (recurs or all(map(is_numeral, cells)))

    def begins_table(cells: list[str]) -> bool:
        return (2 * sum(map(bool, cells)) > filled and len(cells) >= min(width, filled)) or is_data(cells)

    top = next(place for place, (_, cells) in enumerate(rows) if begins_table(cells))
    if is_data(rows[top][1]):
        return [""] * width, [_fitted(row, width) for row in rows[top:]]
    header = rows[top][1]
    width = max(width, len(header)) if any(header[width:]) else width
    body = [_fitted(row, width) for row in rows[top + 1 :] if row[1] != header]
    if not body:
        raise RowError(rows[top][0], "this header has no rows under it")
    if len(header) < width and any(any(cells[len(header) :]) for _, cells in body):
        raise RowError(
            rows[top][0], f"this header has {len(header)} cells, and the rows under it have {width}"
        )
    return (header + [""] * width)[:width], body


def _first(cells: list[str]) -> str:
    return next(filter(None, cells))


def _fitted(row: Row, width: int) -> Row:
    line, cells = row
    if len(cells) < width or any(cells[width:]):
        raise RowError(line, f"it has {len(cells)} cells, where the table has {width} columns")
    return line, cells[:width]


def _numbers_the_rows(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """pandas and R write such a column, under no name, before the labels."""
    return all(map(str.isdigit, first)) and len(set(first)) == len(first) >= 2 * len(set(second))
