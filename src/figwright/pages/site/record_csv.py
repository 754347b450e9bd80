"""A record's results as a file for a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from figwright.records.record import Record, named_values


def as_csv(record: Record) -> bytes:
    """A line for each number. The mark at the start tells a spreadsheet that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("name", "index", "value"))
    for name, value in named_values(record.results):
        for index, entry in _entries(value, ()):
            writer.writerow((_inert(name), " ".join(map(str, index)), _inert(entry)))
    return text.getvalue().encode("utf-8-sig")


def _entries(value: Any, index: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], Any]]:
    if isinstance(value, list):
        for position, item in enumerate(value):
            yield from _entries(item, (*index, position))
    else:
        yield index, value.get("$file") if isinstance(value, dict) else value


def _inert(cell: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets the quote that marks it as text."""
    risky = isinstance(cell, str) and (
        cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
    )
    return f"'{cell}" if risky else cell
