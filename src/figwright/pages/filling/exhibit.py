"""An experiment as pages show it: a frame for each run, sliders between them, and its checked claims."""

from collections.abc import Iterable
from html import escape
from typing import Any, TypedDict

from figwright.pages.expressions.claims import Verdict, finding
from figwright.pages.expressions.values import as_text
from figwright.pages.filling.captions import Captioner
from figwright.project.experiments import Experiment
from figwright.project.memo import Memo
from figwright.project.problems import Problems
from figwright.project.records import Records
from figwright.project.runs import MISSING, Run, same_value, setting_at
from figwright.records.tolerance import is_number


class Frame(TypedDict):
    run: str
    title: str
    caption: str
    setting: str
    """The varied settings, in words."""
    position: list[int]
    """Where each slider stands."""


class Slider(TypedDict):
    name: str
    stops: list[str]


class Exhibit(TypedDict):
    id: str
    frames: list[Frame]
    sliders: list[Slider]
    claims: list[Verdict]


def exhibit(experiment: Experiment, records: Records, memo: Memo) -> Exhibit:
    """Fails if a claim does, at any run."""

    def value(run: Run, path: str) -> Any:
        return run.varied[path] if run.varied else _declared(experiment, records, path)

    stops = {
        path: _stops(values, value(experiment.runs[0], path)) for path, values in experiment.vary.items()
    }
    sliders = [Slider(name=_short(path, stops), stops=_labels(values)) for path, values in stops.items()]
    shown, problems = Exhibit(id=experiment.id, frames=[], sliders=sliders, claims=[]), Problems()
    for run in experiment.runs:
        captioner = Captioner(experiment, run, records, memo, problems)
        position = [
            [same_value(stop, value(run, path)) for stop in stops[path]].index(True) for path in stops
        ]
        setting = ", ".join(
            f"{slider['name']} = {slider['stops'][stop]}"
            for slider, stop in zip(sliders, position, strict=True)
        )
        title, caption = captioner.title(), captioner.caption()
        shown["frames"].append(
            Frame(
                run=run.name,
                title=title,
                caption=caption or escape(title),
                setting=setting,
                position=position,
            )
        )
        for _, place, verdict in captioner.rulings():
            if not verdict["as_declared"]:
                problems.append(finding(place, f"{run.name}: ", verdict))
            if not run.varied:
                shown["claims"].append(verdict)
    problems.stop_if_any(shown)
    return shown


def _declared(experiment: Experiment, records: Records, path: str) -> Any:
    run = experiment.runs[0]
    written = setting_at(run.settings, path)
    return setting_at(records[run].settings, path) if written is MISSING else written


def _stops(values: list[Any], declared: Any) -> list[Any]:
    stops = values if any(same_value(declared, value) for value in values) else [declared, *values]
    return sorted(stops) if all(map(is_number, stops)) else stops


def _short(path: str, paths: Iterable[str]) -> str:
    """The last part of a dotted path, unless another ends the same way."""
    last = path.rpartition(".")[2]
    return last if [each.rpartition(".")[2] for each in paths].count(last) == 1 else path


def _labels(values: list[Any]) -> list[str]:
    """In full, if the usual digits would make two of them alike."""
    labels = [*map(_label, values)]
    return labels if len(set(labels)) == len(labels) else [*map(str, values)]


def _label(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_label(item)}" for key, item in value.items())
    if isinstance(value, list):
        return f"[{', '.join(map(_label, value))}]"
    return "its default" if value is MISSING else as_text(value)
