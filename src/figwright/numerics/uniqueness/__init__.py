"""Whether one given decomposition is the only one of its tensor."""

from figwright.numerics.uniqueness.certificate import Certificate, certify
from figwright.numerics.uniqueness.kruskal import Kruskal, kruskal_condition

__all__ = ["Certificate", "Kruskal", "certify", "kruskal_condition"]
