"""Readers of people's files. They raise ValueError, and `reading` adds the file's name."""

from collections.abc import Iterator
from contextlib import contextmanager

from figwright.records.values import BadInput


class RowError(ValueError):
    def __init__(self, row: int, message: str) -> None:
        super().__init__(f"row {row}: {message}")


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Report whatever is wrong with the file as bad input, under the name that its user knows it by."""
    try:
        yield
    except BadInput:
        raise
    except OSError as error:
        raise BadInput(f"{name} cannot be read: {error.strerror or error}") from None
    except ValueError as error:
        raise BadInput(f"{name}{',' if isinstance(error, RowError) else ':'} {error}") from None
