"""What `measure` can return, or raise, beyond plain values."""

from dataclasses import dataclass


class BadInput(ValueError):
    """The settings or the data cannot be used. The message is shown at the experiment's declaration."""


@dataclass(frozen=True)
class Tolerated:
    value: object
    tolerance: dict[str, float]


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes


def within(value: object, *, rel: float | None = None, abs: float = 0.0) -> Tolerated:
    """Declare that every number in `value` repeats to within `rel` of itself, or to within `abs`.

    Without `rel`, floats keep the default of 1e-8.
    """
    if not (abs >= 0 and (rel is None or rel >= 0)):
        raise ValueError(f"a tolerance must be zero or more, not rel={rel}, abs={abs}")
    tolerance = {} if rel is None else {"rel": float(rel)}
    return Tolerated(value, tolerance | {"abs": float(abs)} if abs else tolerance)


def noise(value: object) -> Tolerated:
    """Declare that every number in `value` is a relative rounding error: only its magnitude repeats."""
    return Tolerated(value, {"noise": True})


def attachment(name: str, content: bytes) -> Attachment:
    """A file to store beside the record. Its hash is a result, so round what you encode."""
    return Attachment(name, bytes(content))
