"""What passes between the build and its workers."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from figwright.project.problems import Place, Problem, Status
from figwright.records.datasets import Dataset

ANSWER = "answer"


@dataclass(frozen=True)
class Job:
    root: Path
    kind: str
    built_in: bool
    seed: int = 0
    settings: dict[str, Any] = field(default_factory=dict)
    datasets: dict[str, Dataset] = field(default_factory=dict)
    code: str = ""
    """A digest of the kind's code, and of the files that are known to be its inputs."""
    time_limit: float = 900
    libraries: dict[str, str] = field(default_factory=dict)
    inputs: tuple[str, ...] = ()


@dataclass
class Seen:
    """What a step was seen to use, with digests."""

    opened: dict[str, str] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    datasets: dict[str, str] = field(default_factory=dict)
    written: set[str] = field(default_factory=set)

    def include(self, other: Seen) -> None:
        for name, found in vars(other).items():
            getattr(self, name).update(found)


@dataclass(frozen=True)
class Made:
    files: dict[str, bytes]
    seen: Seen


@dataclass(frozen=True)
class Split:
    """What `figwright.spread` was called with, pickled."""

    function: bytes
    parts: list[bytes]


@dataclass(frozen=True)
class BadSetting:
    path: tuple[str | int, ...]
    message: str


@dataclass
class JobFailure(Exception):
    message: str
    status: Status = Status.CRASH
    data_unavailable: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        return JobFailure, (self.message, self.status, self.data_unavailable)

    def problem(self, place: Place | None, subject: str) -> Problem:
        return Problem(place, f"{subject}: {self.message}", self.status)
