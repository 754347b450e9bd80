"""Data that is not yet a tensor: a file, a declared data set, or a simulation in their place."""

from pathlib import Path
from typing import Self

from pydantic import model_validator

from figwright.records.datasets import data
from figwright.records.settings import Settings


class Source(Settings):
    dataset: str | None = None
    """The name of a data set in config.yaml. With neither this nor `path`, the data is simulated."""
    path: str | None = None
    """A file, from the project's root."""

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if self.dataset and self.path:
            raise ValueError("give either `dataset` or `path`, not both")
        return self

    @property
    def simulated(self) -> bool:
        return not (self.dataset or self.path)

    def file(self) -> Path:
        return data(self.dataset) if self.dataset else Path(self.path or "")
