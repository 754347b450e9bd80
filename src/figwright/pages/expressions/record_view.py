"""A record as captions, claims and essays see it, with `at` to pick by value."""

from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from figwright.pages.expressions.values import (
    Attached,
    ExpressionError,
    Real,
    Source,
    Whole,
    as_text,
    sourced,
)
from figwright.project.experiments import Experiment
from figwright.project.problems import suggestion
from figwright.project.records import Records
from figwright.project.runs import MISSING, Run, same_value, setting_at
from figwright.records.record import Record, Tolerance, child_name, is_attachment, is_group
from figwright.records.tolerance import is_number

# The values that the expression now being evaluated has read.
reads: ContextVar[list[tuple[Source, Any]]] = ContextVar("reads")
# Each series is wrapped once, or a loop over its entries would take the square of its length.
_series: WeakKeyDictionary[Records, dict[Source, tuple[list[Any], list[Any]]]] = WeakKeyDictionary()


class Missing(ExpressionError):
    """A name that does not exist."""


class _Pick(NamedTuple):
    axis: str
    position: int
    length: int


@dataclass(frozen=True, eq=False)
class View(Mapping[str, Any]):
    """A group of named values in one run's record."""

    experiment: Experiment
    run: Run
    records: Records
    data: dict[str, Any]
    name: str
    """The group's dotted name in the record. That of the results themselves is empty."""
    label: str
    """How an author would write it."""
    parent: View | None = None
    picks: tuple[_Pick, ...] = ()
    """What `at` has picked, which each list of that length is indexed by as it is read."""
    retrace: Callable[[View], View] = lambda root: root
    """Finds the same group in another run."""

    @classmethod
    def of(cls, experiment: Experiment, run: Run, records: Records) -> View:
        label = experiment.id + (f".at({_arguments(run.varied)})" if run.varied else "")
        return cls(experiment, run, records, records[run].results, "", label)

    @property
    def record(self) -> Record:
        return self.records[self.run]

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __contains__(self, key: object) -> bool:
        return _key(key) in self.data

    def __getitem__(self, key: Any) -> Any:
        if (key := _key(key)) not in self.data:
            what = "setting" if self.name.startswith("settings") else "result"
            raise Missing(f'{self.label} has no {what} "{key}". {suggestion(key, self.data)}')
        value, name = self.data[key], child_name(self.name, key)
        source = Source(self.run.name, name, f"{self.label}.{key}")
        series = _series.setdefault(self.records, {})
        if not self.picks and source in series and series[source][0] is value:
            reads.get([]).append((source, value))
            return series[source][1]
        tolerance, unused = self.record.tolerances.get(name), list(self.picks)
        for pick in self.picks:
            if isinstance(value, list) and len(value) == pick.length:
                source = source._replace(row=child_name(name, pick.position)) if is_group(value) else source
                value, name = value[pick.position], child_name(name, pick.position)
                tolerance = self.record.tolerances.get(name, tolerance)
                unused.remove(pick)
        if isinstance(value, list) and unused and len(unused) == len(self.picks):
            raise ExpressionError(
                f'"{key}" has {len(value)} entries, so it does not lie along "{unused[0].axis}"'
            )
        wrapped = self._wrapped(value, name, source, tolerance, [key], tuple(unused))
        if not is_group(value):
            reads.get([]).append((source, value))
            if isinstance(value, list):
                series[source] = value, wrapped
        return wrapped

    def attribute(self, name: str) -> Any:
        """Keys come first, so that a result may be called `values` or `items`."""
        if name in self.data:
            return self[name]
        if name in ("at", "items", "keys", "values"):
            return getattr(self, name)
        if name == "settings" and not self.name:
            return replace(
                self,
                data=self.record.settings,
                name=name,
                label=f"{self.label}.{name}",
                picks=(),
                retrace=lambda root: root.attribute(name),
            )
        return self if name == "results" and not self.name else self[name]

    def at(self, *unnamed: object, **where: Any) -> View:
        if unnamed or not where:
            raise ExpressionError("at() needs a name and a value, as in at(rank=3)")
        view = self
        where = {name: list(value) if isinstance(value, tuple) else value for name, value in where.items()}
        varied = {path: value for name, value in where.items() if (path := self._varied_path(name, value))}
        if varied:
            view = self.retrace(View.of(self.experiment, self._run_at(varied), self.records))
        for name, value in where.items():
            if not self._varied_path(name, value):
                view = view._picked(name, value)
        return view

    def _wrapped(
        self,
        value: Any,
        name: str,
        source: Source,
        tolerance: Tolerance | None,
        path: list[Any],
        picks: tuple[_Pick, ...],
    ) -> Any:
        if is_attachment(value):
            return Attached(self.run.name, value["$file"])
        if isinstance(value, dict):
            return replace(
                self,
                data=value,
                name=name,
                label=source.label,
                parent=self,
                picks=picks,
                retrace=lambda root: reduce(getitem, path, self.retrace(root)),
            )
        if isinstance(value, list):
            entries, grouped = [], is_group(value)
            for index, item in enumerate(value):
                each = child_name(name, index)
                inner = Source(source.run, each if grouped else source.row, f"{source.label}[{index}]")
                entries.append(
                    self._wrapped(
                        item, each, inner, self.record.tolerances.get(each, tolerance), [*path, index], ()
                    )
                )
            return entries
        return sourced(value, tolerance, source) if is_number(value) else value

    def _varied_path(self, name: str, value: Any) -> str | None:
        paths = [path for path in self.experiment.vary if path == name]
        paths = paths or [path for path in self.experiment.vary if path.endswith(f".{name}")]
        if len(paths) > 1:
            raise ExpressionError(f'"{name}" could be {" or ".join(paths)}. Write at(**{{"{paths[0]}": …}}).')
        # Where a whole list is varied, one number still picks an entry of it.
        picks_entry = (
            paths and isinstance(self._setting(self.run, paths[0]), list) and not isinstance(value, list)
        )
        return paths[0] if paths and not picks_entry else None

    def _setting(self, run: Run, path: str) -> Any:
        return run.varied[path] if path in run.varied else setting_at(self.records[run].settings, path)

    def _run_at(self, varied: dict[str, Any]) -> Run:
        wanted = {path: self._setting(self.run, path) for path in self.experiment.vary} | varied
        for run in self.experiment.runs:
            if all(
                same_value(self._setting(run, path), value)
                or same_value(setting_at(run.settings, path), value)
                for path, value in wanted.items()
            ):
                return run
        offered = "; ".join(f"{path}: {values}" for path, values in self.experiment.vary.items())
        raise Missing(f"{self.experiment.id} has no run at {_arguments(wanted)}. It varies {offered}.")

    def _picked(self, name: str, value: Any) -> View:
        axis = self._axis(name)
        if same_value(axis, value):
            return self
        entries = axis if isinstance(axis, list) else [axis]
        positions = [position for position, entry in enumerate(entries) if same_value(entry, value)]
        if len(positions) > 1:
            raise ExpressionError(
                f"{name} holds {value!r} more than once, so at() cannot tell which is meant"
            )
        if positions:
            return replace(
                self,
                label=f"{self.label}.at({_arguments({name: value})})",
                picks=(*self.picks, _Pick(name, positions[0], len(entries))),
                retrace=lambda root: self.retrace(root)._picked(name, value),
            )
        held = ", ".join(map(repr, entries[:30])) + (", …" if len(entries) > 30 else "")
        raise Missing(f"{self.label} has nothing at {_arguments({name: value})}: {name} holds {held}")

    def _axis(self, name: str) -> Any:
        """The nearest result of this name, or else the setting."""
        view: View | None = self
        while view is not None:
            if name in view.data:
                return view.data[name]
            view = view.parent
        if (setting := setting_at(self.record.settings, name)) is MISSING:
            lists = [
                key for key, value in (self.record.settings | self.data).items() if isinstance(value, list)
            ]
            hint = suggestion(name, [*lists, *self.experiment.vary])
            raise Missing(f'{self.label} has no "{name}" to pick along. {hint}')
        return setting


def _key(key: object) -> str:
    """Keys are text in a record, whatever they were in Python."""
    return str(int(key) if isinstance(key, Whole) else float(key) if isinstance(key, Real) else key)


def _arguments(where: dict[str, Any]) -> str:
    return ", ".join(
        f"{name}={as_text(value) if isinstance(value, bool) else repr(value)}"
        for name, value in where.items()
    )
