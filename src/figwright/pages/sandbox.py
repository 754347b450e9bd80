"""The Jinja in which expressions run: sandboxed, strict, and with the filters for numbers."""

import math
from collections.abc import Callable, Sized
from typing import Any

from jinja2 import StrictUndefined, Undefined, nodes
from jinja2.parser import Parser
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from figwright.pages.values import Attached, ExpressionError, Html, Printed, Sourced, as_text
from figwright.pages.views import View
from figwright.records import formatting
from figwright.records.tolerance import is_number

MOST_SIZE = 1_000_000
FUNCTIONS: dict[str, Any] = {
    **{name: getattr(math, name) for name in ("sqrt", "log", "log2", "log10", "exp", "pi")},
    "abs": abs,
    "min": min,
    "max": max,
    "all": all,
    "any": any,
    "zip": zip,
    "dict": dict,
}


class MathsParser(Parser):
    def parse_pow(self) -> nodes.Expr:
        """Jinja reads -2**2 as 4."""
        negated = self.stream.current.type == "sub"
        power = super().parse_pow()
        if negated and isinstance(power, nodes.Pow) and isinstance(power.left, nodes.Neg):
            return nodes.Neg(
                nodes.Pow(power.left.node, power.right, lineno=power.lineno), lineno=power.lineno
            )
        return power


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("*", "**"))

    def __init__(self) -> None:
        super().__init__(undefined=StrictUndefined, optimized=False)
        self.globals = FUNCTIONS | {name: self.globals[name] for name in ("range", "namespace")}
        del self.filters["random"]
        self.filters |= {
            "sig": _number_filter(formatting.significant, least=1),
            "fixed": _number_filter(formatting.fixed, least=0),
            "percent": _number_filter(formatting.percent, least=0),
        }

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        return MathsParser(self, source, name, filename).parse()

    def getattr(self, obj: Any, attribute: str) -> Any:
        return obj.attribute(attribute) if isinstance(obj, View) else super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        return obj[argument] if isinstance(obj, View) else super().getitem(obj, argument)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        ours = isinstance(obj, View | Html | Attached) or (
            isinstance(obj, Sourced) and hasattr(Sourced, attr)
        )
        return not ours and super().is_safe_attribute(obj, attr, value)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" and isinstance(left, int) and isinstance(right, int):
            size = (abs(left).bit_length() - 1) * right
        else:
            pairs = ((left, right), (right, left))
            size = max(
                (len(a) * b for a, b in pairs if isinstance(a, Sized) and isinstance(b, int)), default=0
            )
        if size > MOST_SIZE:
            raise ExpressionError(
                f'the result of "{operator}" would be over the limit of {MOST_SIZE:,} items or bits'
            )
        return super().call_binop(context, operator, left, right)


def _number_filter(write: Callable[..., str], least: int) -> Callable[..., Any]:
    def written(value: Any, *digits: int) -> Any:
        if isinstance(value, list):
            return [written(item, *digits) for item in value]
        if not is_number(value):
            raise ExpressionError(f"only a number can be rounded, and this is {as_text(defined(value))}")
        if not all(isinstance(count, int) and least <= count <= 30 for count in digits):
            raise ExpressionError(f"the number of digits must be from {least} to 30")
        text = Printed(write(value, getattr(value, "tolerance", None), *digits))
        text.source = getattr(value, "source", None)
        return text

    return written


def defined(value: Any) -> Any:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    return value


sandbox = Sandbox()
