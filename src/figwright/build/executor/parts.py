"""A measurement that calls `figwright.spread` stops there, and starts again once its parts are answered."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from figwright.build.executor.shelf import Shelf
from figwright.build.jobs import ANSWER, Job, Made, Split


def measure_in_parts(send: Callable[..., Future[Any]], job: Job) -> Made:
    shelf = Shelf(job)
    rounds: list[list[Made]] = []
    while True:
        answers = [[part.files[ANSWER] for part in parts] for parts in rounds]
        if not isinstance(result := send("measure", job, answers).result(), Split):
            break
        pending = [
            shelf.take_or_start(result.function + part, partial(send, "answer", job, result.function, part))
            for part in result.parts
        ]
        rounds.append([future.result() for future in pending])
    for parts in rounds:
        for part in parts:
            result.seen.include(part.seen)
    if rounds:
        shelf.clear()
    return result
