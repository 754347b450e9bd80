"""`table(…)` in an essay."""

from collections.abc import Iterator, Mapping
from typing import Any

from figwright.pages.expressions.record_view import View
from figwright.pages.expressions.values import ExpressionError, Html, as_html
from figwright.records.record import child_name


def table(source: Any = None, *names: str, caption: Any = None, **columns: Any) -> Html:
    """Columns under their headings, or an experiment's results: all of them, or those that are named."""
    if isinstance(source, View):
        columns = _results(source, names) | columns
    elif isinstance(source, Mapping):
        columns = {**source, **columns}
    elif isinstance(source, list) and source and all(isinstance(row, Mapping) for row in source):
        columns = {name: [row[name] for row in source] for name in names or source[0]} | columns
    elif source is not None or not columns:
        raise ExpressionError('table() takes an experiment, or columns as in table({"Error": fit.error})')
    cells = [list(column) if _is_column(column) else [column] for column in columns.values()]
    if len({len(column) for column in cells}) > 1:
        lengths = ", ".join(f"{name} has {len(column)}" for name, column in zip(columns, cells, strict=True))
        raise ExpressionError(f"the columns of a table must be equally long, but {lengths}")
    aligned = [' class="words"' if all(type(cell) is str for cell in column) else "" for column in cells]
    head = "".join(
        f'<th scope="col"{each}>{as_html(name)}</th>' for name, each in zip(columns, aligned, strict=True)
    )
    body = "".join(
        "<tr>"
        + "".join(f"<td{each}>{as_html(cell)}</td>" for cell, each in zip(row, aligned, strict=True))
        + "</tr>\n"
        for row in zip(*cells, strict=True)
    )
    title = f"<caption>{as_html(caption)}</caption>" if caption else ""
    return Html(
        f'<div class="table" tabindex="0"><table class="numbers">{title}'
        f"<thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody></table></div>\n"
    )


def _is_column(value: Any) -> bool:
    return hasattr(value, "__iter__") and not isinstance(value, str)


def _results(view: View, names: tuple[str, ...]) -> dict[str, Any]:
    if cases := _cases(view, names):
        first = next(iter(cases.values()))
        names = names or tuple(
            name for name, value in first.data.items() if not isinstance(value, list | dict)
        )
        return {"case": list(cases)} | {name: [case[name] for case in cases.values()] for name in names}
    if names:
        return {name: view[name] if name in view else view.attribute("settings")[name] for name in names}
    results = dict(_flattened(view, ""))
    return {"result": list(results), "value": list(results.values())}


def _cases(view: View, names: tuple[str, ...]) -> dict[str, View]:
    """The groups of results, if they are to be the rows. One group beside other results is no case."""
    groups = {name: view[name] for name, value in view.data.items() if isinstance(value, dict)}
    groups = {name: group for name, group in groups.items() if isinstance(group, View)}
    if names:
        in_groups = any(name in group for name in names for group in groups.values())
        return groups if in_groups and not any(name in view for name in names) else {}
    alike = len({frozenset(group) for group in groups.values()}) == 1
    return groups if alike and (len(groups) > 1 or len(view) == 1) else {}


def _flattened(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, View):
        for key in value:
            yield from _flattened(value[key], child_name(name, key))
    elif isinstance(value, list) and any(isinstance(item, View) for item in value):
        for index, item in enumerate(value):
            yield from _flattened(item, child_name(name, index))
    else:
        yield name, value
