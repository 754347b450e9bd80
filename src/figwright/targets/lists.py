"""Annotations for a setting that results run along. `at` picks by value, so no value may come twice."""

from collections.abc import Sequence
from typing import Any

from pydantic import AfterValidator


def _check_distinct(values: Sequence[Any]) -> Sequence[Any]:
    if repeated := [value for place, value in enumerate(values) if value in values[:place]]:
        raise ValueError(f"each value may appear only once, and {repeated[0]} is repeated")
    return values


Distinct = AfterValidator(_check_distinct)
Rising = AfterValidator(lambda values: sorted(set(values)))
