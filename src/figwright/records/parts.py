"""A long measurement as independent parts."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any

# Set by the engine around `measure`.
mapper: ContextVar[Callable[[Any, list[Any]], Iterable[Any]]] = ContextVar("mapper")


def spread[Part, Answer](function: Callable[[Part], Answer], parts: Iterable[Part]) -> list[Answer]:
    """`[function(part) for part in parts]`, shared among the workers and resumed after an interruption.

    The function, the parts and the answers must pickle, and no part may depend on another. What
    `measure` does before this call is done twice.
    """
    return list(mapper.get(map)(function, list(parts)))
