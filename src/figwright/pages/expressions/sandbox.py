"""The Jinja in which expressions run: sandboxed, strict, and held to an allowance."""

from typing import Any

from jinja2 import StrictUndefined, nodes
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace

from figwright.pages.expressions.allowance import before_call, weigh
from figwright.pages.expressions.comparisons import compare_chain
from figwright.pages.expressions.filters import FILTERS, FUNCTIONS, TESTS
from figwright.pages.expressions.grammar import Grammar
from figwright.pages.expressions.record_view import View
from figwright.pages.expressions.values import ExpressionError, Printed, Sourced

# The rest of Python's methods are for layout, or could fill the memory.
_METHODS = """capitalize count endswith format get index is_integer items join keys lower replace split
startswith strip title upper values"""


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("+", "*", "**", "%"))

    def __init__(self) -> None:
        # The optimiser would work out constants as it compiles, with no allowance.
        super().__init__(undefined=StrictUndefined, optimized=False)
        self.globals, self.tests = FUNCTIONS, TESTS
        self.filters = FILTERS | {"_compare": compare_chain}

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        return Grammar(self, source, name, filename).parse()

    def getattr(self, obj: Any, attribute: str) -> Any:
        return obj.attribute(attribute) if isinstance(obj, View) else super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        return obj[argument] if isinstance(obj, View) else super().getitem(obj, argument)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        allowed = isinstance(obj, LoopContext | Namespace) or attr in _METHODS.split()
        return allowed and super().is_safe_attribute(obj, attr, value)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        before_call(operator, (left, right))
        if operator == "*" and any(map(_is_series, (left, right))):
            raise ExpressionError('"*" would repeat this list, and not scale it. Pick an entry first.')
        if (operator == "*" and Printed in (type(left), type(right))) or type(left) is type(right) is Printed:
            raise ExpressionError(f'"{operator}" is given a number that is already text. Round it last.')
        return super().call_binop(context, operator, left, right)

    def call(self, context: Context, function: Any, /, *arguments: Any, **named: Any) -> Any:
        text = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        if isinstance(text, str):
            before_call(function.__name__, (text, *arguments, *named.values()))
        weigh(arguments)
        result = super().call(context, function, *arguments, **named)
        if isinstance(result, range):
            weigh(result)
        return result


def _is_series(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, Sourced) for item in value)


sandbox = Sandbox()
