"""A fit's factors under the labels of the file that its tensor came from, and as CSV."""

import csv
import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from figwright.numerics import cp
from figwright.targets.family import Specimen


class Mode(NamedTuple):
    name: str
    labels: list[Any]
    loadings: cp.Array
    """A row for each label, and a column for each term."""

    def peaks(self) -> list[Any]:
        """The label at which each term is largest in size; the first, of a near-tie."""
        return [self.labels[level] for level in np.abs(self.loadings).round(6).argmax(axis=0)]


def labelled(specimen: Specimen, factors: cp.Factors) -> list[Mode]:
    """Levels without labels are numbered from 1."""
    given = specimen.labels or [None] * len(factors)
    return [
        Mode(name, [_plain(label) for label in labels or range(1, len(factor) + 1)], factor)
        for name, labels, factor in zip(specimen.modes or (), given, factors, strict=True)
    ]


def _plain(label: object) -> object:
    return int(label) if isinstance(label, float) and label.is_integer() else label


def as_csv(terms: Sequence[str], weights: cp.Array, modes: Sequence[Mode]) -> bytes:
    """A row of weights, and then a row for each level of each mode."""
    content = io.StringIO()
    writer = csv.writer(content, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["mode", "label", *map(_inert, terms)])
    writer.writerow(["weight", "", *(float(f"{weight:.6g}") for weight in weights)])
    for name, labels, loadings in modes:
        # Adding zero turns −0 into 0, whose sign would differ from one CPU to another.
        rows = zip(labels, (loadings.round(6) + 0.0).tolist(), strict=True)
        writer.writerows([_inert(name), _inert(label), *row] for label, row in rows)
    return content.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell
