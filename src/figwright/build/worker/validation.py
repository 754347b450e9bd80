"""A kind's settings checked by pydantic, with its errors put in an author's words."""

from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from figwright.build.jobs import BadSetting
from figwright.project.fields import described
from figwright.project.problems import suggestion
from figwright.project.runs import Amendment
from figwright.records.settings import Settings
from figwright.records.values import BadInput

Path = tuple[str | int, ...]


def settings_class(kind: ModuleType) -> type[BaseModel]:
    found = getattr(kind, "Settings", Settings)
    if not (isinstance(found, type) and issubclass(found, BaseModel)):
        raise BadInput("the kind's Settings must be a subclass of figwright.Settings")
    return found


def validated(model: type[BaseModel], declared: dict[str, Any]) -> BaseModel:
    """Changing one part of a nested default keeps its other parts, unless it becomes another type."""
    completed = declared
    if (unamended := _unamended(declared)) != declared:
        with suppress(ValidationError):
            defaults = model.model_validate(unamended).model_dump(by_alias=True, round_trip=True)
            completed = _completed(declared, defaults)
    try:
        return model.model_validate(completed)
    except ValidationError as error:
        if completed is declared or all(each["type"] != "extra_forbidden" for each in error.errors()):
            raise
    return model.model_validate(declared)


def _unamended(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {key: _unamended(item) for key, item in value.items() if not isinstance(item, Amendment)}


def _completed(value: Any, default: Any) -> Any:
    if not (isinstance(value, dict) and isinstance(default, dict)):
        return value
    parts = {key: _completed(item, default.get(key)) for key, item in value.items()}
    return default | parts if isinstance(value, Amendment) else parts


def bad_settings(kind: str, model: type[BaseModel], declared: dict[str, Any]) -> list[BadSetting]:
    try:
        settings = validated(model, declared)
    except ValidationError as error:
        return [_explained(kind, model, declared, details) for details in error.errors()]
    return list(_misread_booleans(declared, settings.model_dump(by_alias=True), ()))


def _explained(
    kind: str, model: type[BaseModel], declared: dict[str, Any], error: ErrorDetails
) -> BadSetting:
    path = _as_written(declared, error["loc"])
    name, context = _dotted(path), error.get("ctx", {})
    if error["type"] == "extra_forbidden":
        allowed = _fields_beside(model, error["loc"])
        return BadSetting(path, f'{kind} has no setting "{name}". {suggestion(path[-1], allowed)}')
    if error["type"] == "unexpected_keyword_argument":
        return BadSetting(path, f'{kind} has no setting "{name}"')
    if error["type"] == "missing":
        return BadSetting(path, f'{kind} needs the setting "{_dotted((*path, error["loc"][-1]))}"')
    if error["type"] == "union_tag_not_found":
        return BadSetting(path, f'the setting "{name}" needs {context["discriminator"]}'.replace("'", '"'))
    if error["type"] == "union_tag_invalid":
        key, tags = context["discriminator"].strip("'"), context["expected_tags"].replace("'", "").split(", ")
        return BadSetting(
            (*path, key), f'there is no {key} "{context["tag"]}". {suggestion(context["tag"], tags)}'
        )
    if error["type"] in ("value_error", "assertion_error"):
        return BadSetting(path, f"{f'{name}' if name else kind}: {context['error']}")
    wanted = error["msg"].replace("Input should", "it should").replace("valid tuple", "list")
    return BadSetting(
        path, f'the setting "{name}" is {described(error["input"])}, but {wanted[0].lower()}{wanted[1:]}'
    )


def _dotted(path: Path) -> str:
    return ".".join(map(str, path))


def _as_written(value: Any, location: Path) -> Path:
    """pydantic's location without the steps that it adds, such as the tag of a union."""
    path = []
    for step in location:
        if (isinstance(value, dict) and step in value) or (
            isinstance(value, list) and step in range(len(value))
        ):
            path.append(step)
            value = value[step]  # type: ignore[index]
    return tuple(path)


def _fields_beside(model: type[BaseModel], location: Path) -> list[str]:
    """The settings that are allowed where an unknown one was found."""
    models = [model]
    for step in location[:-1]:
        fields = [each.model_fields[step] for each in models if step in each.model_fields]
        tagged = [
            each for each in models if any(step in get_args(f.annotation) for f in each.model_fields.values())
        ]
        models = tagged or [inner for field in fields for inner in _models_in(field.annotation)] or models
    return list(
        dict.fromkeys(field.alias or name for each in models for name, field in each.model_fields.items())
    )


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _misread_booleans(declared: Any, read: Any, path: Path) -> Iterator[BadSetting]:
    """pydantic takes `true` for 1, which no author means."""
    if isinstance(declared, bool) and type(read) in (int, float):
        yield BadSetting(
            path, f'the setting "{_dotted(path)}" is {described(declared)}, but it should be a number'
        )
    elif isinstance(declared, dict) and isinstance(read, dict):
        for key, value in declared.items():
            yield from _misread_booleans(value, read.get(key), (*path, key))
    elif isinstance(declared, list) and isinstance(read, list | tuple):
        for index, pair in enumerate(zip(declared, read, strict=False)):
            yield from _misread_booleans(pair[0], pair[1], (*path, index))
