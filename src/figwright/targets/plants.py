"""The logged inputs and outputs of a plant."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from figwright.numerics import plant
from figwright.records.values import BadInput
from figwright.targets.family import Name
from figwright.targets.files import reading
from figwright.targets.files.columns import numeric_columns
from figwright.targets.source import Source

Columns = Annotated[dict[Name, Annotated[int, Field(ge=1, le=1000)]], Field(min_length=1, max_length=6)]


class PlantLog(Source):
    """A table of numbers with a row for each time."""

    inputs: Columns = Field(default={"input 1": 2, "input 2": 3, "input 3": 4})
    """A name for each input, and its column, counted from 1."""
    outputs: Columns = Field(default={"output 1": 5, "output 2": 6, "output 3": 7})
    """The same for the outputs."""

    @model_validator(mode="after")
    def _columns_differ(self) -> Self:
        if len(set((self.inputs | self.outputs).values())) < len(self.inputs) + len(self.outputs):
            raise ValueError("every input and output needs a name and a column of its own")
        return self

    def signals(self, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """The inputs and the outputs, each column less its mean."""
        table = self._simulate(rng) if self.simulated else self._read()
        inputs, outputs = np.hsplit(table - table.mean(axis=0), [len(self.inputs)])
        return inputs, outputs

    def _read(self) -> np.ndarray:
        path, columns = self.file(), self.inputs | self.outputs
        with reading(self.path or path.name):
            places = [column - 1 for column in columns.values()]
            table = numeric_columns(path.read_bytes(), max(places) + 1)[:, places]
            for name, signal in zip(columns, table.T, strict=True):
                if np.ptp(signal) == 0:
                    raise ValueError(f'"{name}" never changes')
        return table

    def _simulate(self, rng: np.random.Generator) -> np.ndarray:
        """Responses that begin at nothing, peak and die away, driven by steps and read with noise."""
        lags = np.arange(20)
        response = rng.standard_normal((len(self.outputs), len(self.inputs), 1)) * lags * np.exp(-lags / 2)
        inputs = np.repeat(rng.standard_normal((230, len(self.inputs))), 4, axis=0)
        return np.hstack([inputs[len(lags) - 1 :], rng.normal(plant.predicted(response, inputs), 0.5)])


def determined(inputs: np.ndarray, outputs: np.ndarray, lags: int) -> np.ndarray:
    """The impulse response, or a refusal where the log cannot determine one so long."""
    try:
        return plant.impulse_response(inputs, outputs, lags)
    except ValueError as error:
        raise BadInput(f"{error}. Ask for fewer") from None
