"""Values that remember where they came from, and how any value is written on a page."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from html import escape, unescape
from typing import Any, NamedTuple
from urllib.parse import quote

from figwright.project.runs import experiment_of
from figwright.records.formatting import fixed, significant
from figwright.records.record import Tolerance
from figwright.records.tolerance import is_number


class ExpressionError(Exception):
    """An expression has no value. The message is for its author."""


class Source(NamedTuple):
    run: str
    row: str
    """The scalar or series in the record."""
    label: str
    """How an author would write it."""

    @property
    def href(self) -> str:
        return f"~/experiments/{experiment_of(self.run)}.html#{quote(row_anchor(self.run, self.row))}"


def row_anchor(run: str, row: str) -> str:
    return re.sub(r"[^\w.]+", "-", f"value-{run.partition('/')[2]}-{row}").strip("-")


class Sourced:
    """A value that knows its place in a record. Arithmetic gives a plain number."""

    source: Source | None = None
    tolerance: Tolerance | None = None


class Real(Sourced, float):
    def __str__(self) -> str:
        return significant(self, self.tolerance)


class Rounded(Real):
    """What `round` gives, which must not be rounded again as it is printed."""

    places = 0

    def __str__(self) -> str:
        return fixed(self, self.tolerance, self.places)


class Whole(Sourced, int):
    def __str__(self) -> str:
        return significant(int(self), self.tolerance)


def sourced(number: float, tolerance: Tolerance | None, source: Source | None = None) -> Whole | Real:
    wrapped = Whole(number) if isinstance(number, int) else Real(number)
    wrapped.source, wrapped.tolerance = source, tolerance
    return wrapped


class Printed(Sourced, str):
    """A number that a filter has already written out."""


class Counted(str):
    """A number and its noun, such as "8 starts". On a page only the number is a link."""

    number: Any


@dataclass(frozen=True)
class Html:
    """Markup made by figwright. Nothing else reaches a page unescaped, whatever its filters."""

    markup: str

    def __str__(self) -> str:
        return plain_text(self.markup)


@dataclass(frozen=True)
class Attached:
    """A file that is stored beside a record."""

    run: str
    file: str

    @property
    def href(self) -> str:
        return f"~/figures/{quote(self.run)}/{self.file}"


def as_text(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if is_number(value):
        return str(value) if isinstance(value, Sourced) else significant(value)
    if isinstance(value, str | Html):
        return str(value).replace("\0", "")
    if isinstance(value, Attached):
        return value.file
    return _listed([_entry(item, as_text) for item in _items(value)])


def as_html(value: Any, derived_from: Source | None = None) -> str:
    """A number links to its row in a record, or else to the row that it was worked out from."""
    if isinstance(value, Html):
        return value.markup
    if isinstance(value, Attached):
        return f'<a href="{value.href}" download>{escape(value.file)}</a>'
    if isinstance(value, Counted):
        return as_html(value.number, derived_from) + escape(
            as_text(value).removeprefix(as_text(value.number))
        )
    if is_number(value) or isinstance(value, Printed):
        text = escape(as_text(value))
        if not (source := getattr(value, "source", None) or derived_from):
            return text
        return f'<a class="value" href="{source.href}" data-source="{escape(source.label)}">{text}</a>'
    if value is None or isinstance(value, bool | str):
        return escape(as_text(value))
    return _listed([_entry(item, partial(as_html, derived_from=derived_from)) for item in _items(value)])


def plain_text(markup: str) -> str:
    """What a reader sees of some HTML."""
    markup = re.sub(r"<annotation\b.*?</annotation>|\0[^\0]*\0", "", markup, flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", markup)).split())


def _items(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        raise ExpressionError(f"this is a group of values. Name one: {', '.join(map(str, value))}.")
    if not hasattr(value, "__iter__"):
        raise ExpressionError(
            "this is a function. Call it, with brackets." if callable(value) else "this cannot be printed"
        )
    return list(value)


def _entry(item: Any, write: Callable[[Any], str]) -> str:
    """A list within a list is bracketed, or nothing would tell where it ends."""
    if isinstance(item, list | tuple):
        return f"[{', '.join(_entry(inner, write) for inner in item)}]"
    return write(item)


def _listed(texts: list[str]) -> str:
    return f"{', '.join(texts[:-1])} and {texts[-1]}" if len(texts) > 1 else "".join(texts) or "none"
