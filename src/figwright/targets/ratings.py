"""Ratings as a users × items × time tensor, of which few cells are observed."""

import zipfile
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from figwright.numerics.completion import hold_out
from figwright.numerics.observed import Cells
from figwright.records.values import BadInput
from figwright.targets.family import check_shape
from figwright.targets.files import reading
from figwright.targets.files.columns import numeric_columns
from figwright.targets.lists import Distinct
from figwright.targets.source import Source

RATING_FILES = ("ratings.csv", "u.data")
# In seconds this is the year 5138, and in milliseconds 1973.
LATEST_TIME = 1e11


class Ratings(Source):
    """A table of user, item, rating and Unix time, or a MovieLens archive that holds one."""

    users: int = Field(default=80, ge=2, le=2000)
    """How many users to keep: those with the most ratings in the whole file."""
    items: int = Field(default=80, ge=2, le=2000)
    """How many items to keep, likewise."""
    period: Literal["year", "month"] = "year"
    """The calendar unit of time, in UTC."""
    periods_per_bin: int = Field(default=3, ge=1)
    """How many of those make a bin, counting from the earliest in the file."""

    def cells(self, rng: np.random.Generator) -> Cells:
        """The observed cells in C order, with the busiest user and item first."""
        if self.simulated:
            return self._simulate(rng)
        path = self.file()
        with reading(self.path or path.name):
            return self._crop(numeric_columns(_ratings_text(path), 4))

    def _crop(self, table: np.ndarray) -> Cells:
        if (latest := np.abs(table[:, 3]).max()) > LATEST_TIME:
            raise ValueError(f"the fourth column must hold Unix times in seconds, and reaches {latest:g}")
        users, items = _by_count(table[:, 0]), _by_count(table[:, 1])
        times = table[:, 3].astype("datetime64[s]")
        periods = times.astype(f"datetime64[{self.period[0].upper()}]").astype(int)
        indices = np.array([users, items, (periods - periods.min()) // self.periods_per_bin])
        all_users, all_items, bins = (indices.max(axis=1) + 1).tolist()
        shape = check_shape((min(all_users, self.users), min(all_items, self.items), bins))
        kept = np.flatnonzero((users < self.users) & (items < self.items))
        positions, first, counts = np.unique(
            np.ravel_multi_index(tuple(indices[:, kept]), shape), return_index=True, return_counts=True
        )
        if len(positions) < len(kept):
            user, item = table[kept[first[counts.argmax()]], :2]
            raise ValueError(f"user {user:.0f} rates item {item:.0f} more than once in one bin of time")
        return Cells(shape, indices[:, kept[first]], table[kept[first], 2])

    def _simulate(self, rng: np.random.Generator) -> Cells:
        """Offsets, one taste and noise; two pairs in three are rated, each in one of four bins."""
        user, taste, item, kind = (rng.normal(0, 0.5, n) for n in (self.users,) * 2 + (self.items,) * 2)
        liking = 3.5 + np.add.outer(user, item) + np.outer(taste, kind)
        stars = np.clip(np.round(2 * rng.normal(liking, 0.6)) / 2, 0.5, 5)
        bins = rng.integers(6, size=stars.shape)
        return Cells.of(np.where(bins[..., None] == np.arange(4), stars[..., None], np.nan))


class HeldOut(Ratings):
    """Ratings of which some are hidden from a CP fit, to test it on."""

    held_out: float = Field(default=0.2, ge=0.05, le=0.5)
    """The share of the observed cells to hold out."""
    ranks: Annotated[list[Annotated[int, Field(ge=1, le=40)]], Distinct] = Field(
        default=[3, 8], min_length=1, max_length=4
    )
    """The ranks to fit."""
    sweeps: int = Field(default=60, ge=1, le=10_000)
    """The sweeps in each fit on the observed cells."""

    def split(self, cells: Cells, rng: np.random.Generator) -> tuple[Cells, Cells]:
        if len(cells) < 20:
            raise BadInput(f"only {len(cells)} ratings are kept, and holding some out needs 20")
        return hold_out(cells, self.held_out, rng)


def _ratings_text(path: Path) -> bytes:
    if path.suffix.lower() != ".zip":
        return path.read_bytes()
    try:
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                if Path(name).name in RATING_FILES:
                    return archive.read(name)
    except zipfile.BadZipFile as error:
        raise ValueError(str(error)) from None
    raise ValueError(f"the archive holds no {' or '.join(RATING_FILES)}")


def _by_count(ids: np.ndarray) -> np.ndarray:
    """Each id's place when the most frequent comes first, and ties go to the lowest."""
    _, inverse, counts = np.unique(ids, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-counts, kind="stable"))[inverse]
