"""The settings shared by the kinds that speak of a general tensor of some format, and not of one tensor."""

from typing import ClassVar

from figwright.numerics.secants.formats import Format
from figwright.records.settings import Settings


class OfFormat(Settings):
    default_shape: ClassVar[tuple[int, ...]]

    shape: tuple[int, ...] | None = None
    """The lengths of the modes."""
    variables: int | None = None
    """For symmetric tensors, in place of shape: the length of each mode."""
    degree: int | None = None
    """For symmetric tensors: the number of modes."""

    @property
    def format(self) -> Format:
        named = Format.named_by(self.shape, self.variables, self.degree)
        return named or Format.of_tensors(*self.default_shape)
