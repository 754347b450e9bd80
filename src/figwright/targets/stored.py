"""The families that are read from a file."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field, field_validator

from figwright.numerics.preprocessing import centred, scaled
from figwright.records.datasets import data
from figwright.targets.family import LARGEST_ENTRY, MAX_ORDER, Family, Specimen
from figwright.targets.files import reading
from figwright.targets.files.arrays import read_array
from figwright.targets.files.layout import find_layout
from figwright.targets.files.sheet import read_sheet
from figwright.targets.files.tables import tabulated

ARRAYS, TABLES = (".npy", ".npz", ".mat"), (".csv", ".tsv", ".txt")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, int | str) else value


Modes = Annotated[tuple[int | str, ...], BeforeValidator(_listed), Field(max_length=MAX_ORDER)]


class Stored(Family):
    """How a file is read, wherever it is kept."""

    variable: str | None = None
    """The array in a .npz or .mat file that has several tensors, or a long table's column of values."""
    modes: Annotated[tuple[str, ...], Field(min_length=2)] | Annotated[int, Field(ge=2)] | None = None
    """The modes' names, or their number. In a table, names from the header pick the label columns."""
    centre: Modes = ()
    """Modes to subtract the mean across, in this order: by name, or by number from 0."""
    scale: Modes = ()
    """Modes whose every level is then scaled to a root mean square of 1, in this order."""
    decimal: Literal[".", ","] | None = None
    """A table's decimal mark, where its numbers do not tell."""
    encoding: str = "utf-8-sig"
    """A table's text encoding. The default is UTF-8, with or without a byte-order mark."""

    @field_validator("encoding")
    @classmethod
    def _is_known(cls, encoding: str) -> str:
        try:
            b"a".decode(encoding, errors="ignore")
        except LookupError:
            raise ValueError(f'"{encoding}" is not a text encoding; try "cp1252" or "utf-16"') from None
        return encoding

    def _read(self, path: Path, name: str) -> Specimen:
        with reading(name):
            specimen = self._parse(path)
            tensor = specimen.tensor
            if np.isnan(tensor).all():
                raise ValueError("every cell is missing")
            if len(wild := np.argwhere(np.abs(tensor) > LARGEST_ENTRY)):
                cell = tuple(wild[0].tolist())
                raise ValueError(
                    f"cell {cell} is {tensor[cell]:g}; the largest size allowed is {LARGEST_ENTRY:g}"
                )
            for mode in self.centre:
                tensor = centred(tensor, _mode_number(mode, specimen))
            for mode in self.scale:
                tensor = scaled(tensor, _mode_number(mode, specimen))
        labels = [column and _printable(column) for column in specimen.labels or ()]
        return Specimen(tensor, modes=_printable(specimen.modes or ()), labels=labels)

    def _parse(self, path: Path) -> Specimen:
        if path.suffix.lower() in ARRAYS:
            return read_array(path, self.variable, self.modes)
        if path.suffix.lower() in TABLES:
            sheet = read_sheet(path, self.encoding)
            return tabulated(sheet, find_layout(sheet, self.modes, self.variable), self.decimal)
        raise ValueError(f"a tensor's file must end in one of {', '.join(ARRAYS + TABLES)}")


def _printable(labels: Sequence[Any]) -> list[Any]:
    """A control character would break an SVG, or act on a terminal."""
    return [_CONTROL.sub("\ufffd", label) if isinstance(label, str) else label for label in labels]


def _mode_number(mode: int | str, specimen: Specimen) -> int:
    names = list(specimen.modes or ())
    if mode in names:
        return names.index(str(mode))
    if isinstance(mode, int) and -len(names) <= mode < len(names):
        return mode % len(names)
    known = ", ".join(f"{number} ({name})" for number, name in enumerate(names))
    raise ValueError(f'there is no mode "{mode}" to centre or scale. The modes are {known}')


class File(Stored):
    """A tensor in a file of the project."""

    family: Literal["file"] = "file"
    """A .npy, .npz, .mat or CSV file. NaN, empty and absent cells are missing values."""
    path: str = Field(min_length=1)
    """The file, from the project's root."""

    def load(self, rng: np.random.Generator) -> Specimen:
        return self._read(Path(self.path), self.path)


class Dataset(Stored):
    """A tensor in a data set that config.yaml declares."""

    family: Literal["dataset"] = "dataset"
    """A declared data set, in any format that `file` reads."""
    name: str = Field(min_length=1)
    """Its name in config.yaml."""

    def load(self, rng: np.random.Generator) -> Specimen:
        path = data(self.name)
        return self._read(path, path.name)
