"""The runs of an experiment: its declared setting first, then each point of its `vary`."""

import copy
import itertools
import math
import re
from dataclasses import dataclass
from typing import Any

from figwright.project.fields import Fields
from figwright.project.files import digest_of
from figwright.project.problems import bad_input

FIGURES = "figures"
MISSING: Any = sentinel("MISSING")
_SAFE_IN_A_FOLDER_NAME = re.compile(r"[a-z0-9_.+-]{0,39}[a-z0-9]")


@dataclass(frozen=True)
class Run:
    name: str
    settings: dict[str, Any]
    varied: dict[str, Any]
    """The values that `vary` set, by dotted path. The declared run has none."""

    @property
    def id(self) -> str:
        return experiment_of(self.name)

    def file(self, name: str) -> str:
        return f"{FIGURES}/{self.name}/{name}"


def experiment_of(run: str) -> str:
    """The id in a run's name."""
    return run.partition("/")[0]


class Amendment(dict[str, Any]):
    """Parts of a setting that was not declared. Its other parts are those of the kind's default."""

    def __repr__(self) -> str:
        # A digest must tell it from a mapping that is declared whole.
        return f"Amendment({super().__repr__()})"


def same_value(one: Any, other: Any) -> bool:
    """Equality of settings, in which 1 is 1.0 but not true, and a number is its record's rounding."""
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(same_value, one, other, strict=True))
    if isinstance(one, bool) != isinstance(other, bool):
        return False
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-9) or (math.isnan(one) and math.isnan(other))
    return bool(one == other)


def setting_at(settings: Any, path: str) -> Any:
    """The value at a dotted path, or MISSING."""
    for step in path.split("."):
        if not isinstance(settings, dict) or step not in settings:
            return MISSING
        settings = settings[step]
    return settings


def with_settings(settings: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A copy with new values at these dotted paths."""
    changed = copy.deepcopy(settings)
    for path, value in changes.items():
        *parents, last = path.split(".")
        mapping = changed
        for step in parents:
            mapping = mapping.setdefault(step, Amendment())
            if not isinstance(mapping, dict):
                raise ValueError(f'"{path}" cannot be set, since "{step}" is not a mapping')
        mapping[last] = value
    return changed


def expand(id: str, settings: dict[str, Any], defaults: dict[str, Any], vary: Fields, most: int) -> list[Run]:
    axes = {path: _values(path, vary) for path in vary.nodes}
    if (count := math.prod(map(len, axes.values()))) > most:
        raise bad_input(
            vary.node.start,
            f'this makes {count} runs, over the limit of {most} ("limits: runs" in config.yaml)',
        )
    runs = [Run(id, settings, {})]
    declared = [setting_at(defaults | settings, path) for path in axes]
    for values in itertools.product(*axes.values()):
        if not same_value(values, declared):
            varied = dict(zip(axes, values, strict=True))
            name = ",".join(f"{_folder_text(path)}={_folder_text(value)}" for path, value in varied.items())
            try:
                runs.append(
                    Run(
                        f"{id}/{name if len(name) < 120 else digest_of(name)}",
                        with_settings(settings, varied),
                        varied,
                    )
                )
            except ValueError as error:
                raise bad_input(vary.node.start, str(error)) from None
    return runs


def _values(path: str, vary: Fields) -> list[Any]:
    child = vary.child(path)
    if not (isinstance(child.value, list) and child.value):
        raise bad_input(child.start, f'"{path}" must list the values to try, as in "{path}: [1, 2, 3]"')
    values = {}
    for node in child.value:
        value = node.plain()
        name = _folder_text(int(value) if isinstance(value, float) and value.is_integer() else value)
        if name in values:
            raise bad_input(node.place, f'"{path}" lists this value twice')
        values[name] = value
    return list(values.values())


def _folder_text(value: Any) -> str:
    """Lower case and harmless on any file system. A digest tells apart what that makes alike."""
    if isinstance(value, list) and all(type(item) is int for item in value):
        text = "x".join(map(str, value))
    else:
        text = str(value).lower() if value is None or isinstance(value, bool) else str(value)
    if _SAFE_IN_A_FOLDER_NAME.fullmatch(text):
        return text
    return "-".join([*re.findall("[a-z0-9]+", text.lower()[:30]), digest_of(value)[:8]])
