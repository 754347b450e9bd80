"""What a worker can do with a kind: check its settings, measure, draw."""

import os
import pickle
import random
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable
from contextvars import Context
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

import numpy as np

from figwright.build.jobs import ANSWER, BadSetting, Job, JobFailure, Made, Seen, Split
from figwright.build.worker import observer
from figwright.build.worker.loading import loaded
from figwright.build.worker.validation import bad_settings, settings_class, validated
from figwright.project.problems import Status, suggestion
from figwright.records import datasets, parts
from figwright.records.conversion import UnrecordableResult, convert, with_arrays
from figwright.records.record import RECORD, WIDTHS, Record
from figwright.records.values import BadInput
lazy from figwright.charts.export import render, save


def validate(
    kind: ModuleType, job: Job, seen: Seen, declared: list[dict[str, Any]]
) -> list[list[BadSetting]]:
    return [bad_settings(job.kind, settings_class(kind), settings) for settings in declared]


def describe(kind: ModuleType, job: Job, seen: Seen) -> dict[str, Any]:
    """The JSON Schema of the kind's settings, with the kind's docstring as its description."""
    return settings_class(kind).model_json_schema() | {
        "title": job.kind,
        "description": (kind.__doc__ or "").strip(),
    }


class _Unanswered(BaseException):
    """Ends a measurement at a `spread` whose parts are still to do. No kind's `except Exception` stops it."""


def measure(kind: ModuleType, job: Job, seen: Seen, answers: list[list[bytes]]) -> Made | Split:
    """`answers` has those of each `spread` so far."""

    def spread(function: Callable[[Any], Any], pieces: list[Any]) -> Iterable[Any]:
        if not answers:
            raise _Unanswered(Split(pickle.dumps(function), [*map(pickle.dumps, pieces)]))
        return map(pickle.loads, answers.pop(0))

    settings = validated(settings_class(kind), job.settings)
    filled = settings.model_dump(mode="json", by_alias=True, round_trip=True)
    parts.mapper.set(spread)
    try:
        converted = convert(kind.measure(settings, np.random.default_rng(job.seed)))
    except _Unanswered as stop:
        return stop.args[0]
    record = Record(job.kind, job.seed, filled, converted.results, converted.tolerances)
    # A path that was made from `__file__` must not tie the record to this folder.
    content = record.to_bytes().replace(b'"%s/' % bytes(job.root), b'"')
    return Made({RECORD: content, **converted.attachments}, seen)


def answer(kind: ModuleType, job: Job, seen: Seen, function: bytes, part: bytes) -> Made:
    return Made({ANSWER: pickle.dumps(pickle.loads(function)(pickle.loads(part)))}, seen)


def _data_set(job: Job, seen: Seen, name: str) -> Path:
    if name not in job.datasets:
        raise BadInput(f'config.yaml declares no data set "{name}". {suggestion(name, job.datasets)}')
    seen.datasets[name] = job.datasets[name].sha256
    return observer.vouched_for(job.datasets[name].fetch)


def draw(kind: ModuleType, job: Job, seen: Seen, stored: bytes) -> Made:
    drawing = _drawing(kind, job, stored)
    return Made({name: render(drawing, width).encode() for name, width in WIDTHS.items()}, seen)


def export(kind: ModuleType, job: Job, seen: Seen, stored: bytes, suffix: str) -> bytes:
    with TemporaryDirectory() as folder:
        save(_drawing(kind, job, stored), file := Path(folder, f"figure{suffix}"))
        return file.read_bytes()


def _drawing(kind: ModuleType, job: Job, stored: bytes) -> Callable[[object], None]:
    record = Record.from_bytes(stored)

    def drawing(figure: Any) -> None:
        kind.draw(figure, with_arrays(record.results), validated(settings_class(kind), job.settings))
        if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
            pyplot.close("all")
            if not (figure.axes or figure.rows):
                raise BadInput(
                    "draw used pyplot, and left its own figure empty. Start from figure.subplots()."
                )

    return drawing


_TASKS: dict[str, Callable[..., object]] = {
    task.__name__: task for task in (validate, describe, measure, answer, draw, export)
}


def perform(task: str, job: Job, arguments: tuple[object, ...]) -> object:
    """The task's answer, or a `JobFailure`."""
    try:
        os.chdir(job.root)
        # For a kind that draws from the global generators and not from its own.
        random.seed(job.seed)
        np.random.seed(job.seed % 2**32)
        with (
            warnings.catch_warnings(),
            observer.observing(job.root) as seen,
        ):
            # A context of its own, so that nothing that one task sets reaches the next.
            return Context().run(_with_kind, _TASKS[task], job, seen, arguments)
    except BadInput as error:
        return JobFailure(str(error), Status.BAD_INPUT, isinstance(error, datasets.DataUnavailable))
    except UnrecordableResult as error:
        return JobFailure(str(error))
    except BaseException as error:
        return JobFailure(f"the kind {job.kind} crashed\n{_account(error, job)}")


def _with_kind(task: Callable[..., object], job: Job, seen: Seen, arguments: tuple[object, ...]) -> object:
    datasets.provider.set(partial(_data_set, job, seen))
    with loaded(job) as kind:
        return task(kind, job, seen, *arguments)


def _account(error: BaseException, job: Job) -> str:
    """The error, with a traceback from the project's own code on."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [not observer.is_environment(frame.filename) for frame in frames]
    shown = frames[own.index(True) :] if any(own) else []
    lines = ["Traceback (most recent call last):\n", *traceback.format_list(shown)] if shown else []
    text = "".join(lines + traceback.format_exception_only(error)).replace(f"{job.root}{os.sep}", "")
    return "\n".join(f"    {line}" for line in text.splitlines())
