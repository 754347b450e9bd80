"""What went wrong, where, and the exit status that it deserves."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Any, NamedTuple
lazy from difflib import get_close_matches


class Status(IntEnum):
    FINDING = 1
    BAD_INPUT = 2
    CRASH = 3


class Place(NamedTuple):
    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def after(self, text: str) -> Place:
        """The place that follows `text`, if that starts here."""
        *before, last = text.split("\n")
        return Place(self.file, self.line + len(before), len(last) + (1 if before else self.column))


class Problem(NamedTuple):
    place: Place | None
    message: str
    status: Status = Status.BAD_INPUT

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class Failure(Exception):
    """One or more problems that stop a command."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = list(dict.fromkeys(problems))

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    @property
    def status(self) -> Status:
        return max(problem.status for problem in self.problems)


class FailedClaims(Failure):
    """Only claims failed, so a draft can still show what was `made`."""

    made: Any


def bad_input(place: Place | None, message: str) -> Failure:
    return Failure(Problem(place, message))


class Problems(list[Problem]):
    """Gathers problems, so that they are reported all at once."""

    def add(self, place: Place | None, message: str, status: Status = Status.BAD_INPUT) -> None:
        self.append(Problem(place, message, status))

    @contextmanager
    def gathered(self) -> Iterator[None]:
        """Keep the problems of a failure in this block, and carry on after it."""
        try:
            yield
        except Failure as failure:
            self.extend(failure.problems)

    def stop_if_any(self, made: object = None) -> None:
        if self and made and all(problem.status == Status.FINDING for problem in self):
            failure = FailedClaims(*self)
            failure.made = made
            raise failure
        if self:
            raise Failure(*self)


def suggestion(name: object, allowed: Iterable[object]) -> str:
    """A sentence with the likely fix for an unknown name, or else with what is allowed."""
    names = [text for text in map(str, allowed) if not text.startswith("_")]
    if close := get_close_matches(str(name), names, n=1):
        return f'Did you mean "{close[0]}"?'
    if not names:
        return "There are none."
    return f"Choose from: {', '.join(names[:50])}{', …' if len(names) > 50 else '.'}"
