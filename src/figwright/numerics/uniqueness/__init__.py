"""Whether one given decomposition is the only one of its tensor."""

from figwright.numerics.uniqueness.certificate import Certificate, certify

__all__ = ["Certificate", "certify"]
