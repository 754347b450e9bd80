"""The Jinja in which expressions run: sandboxed, strict, and with the grammar of mathematics."""

from typing import Any

from jinja2 import StrictUndefined, nodes
from jinja2.parser import Parser
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace

from figwright.pages.expressions.allowance import before_call, weigh
from figwright.pages.expressions.comparisons import compare_chain
from figwright.pages.expressions.filters import FILTERS, FUNCTIONS, TESTS
from figwright.pages.expressions.record_view import View
from figwright.pages.expressions.values import ExpressionError, Printed, Sourced

# The rest of Python's methods are for layout, or could fill the memory.
_METHODS = """capitalize count endswith format get index is_integer items join keys lower replace split
startswith strip title upper values"""


class MathsParser(Parser):
    def parse_pow(self) -> nodes.Expr:
        """Jinja reads -2**2 as 4, and 2**3**2 as 64."""
        negated, line = self.stream.current.type == "sub", self.stream.current.lineno
        if negated and self.stream.look().type == "sub":
            next(self.stream)
            return nodes.Neg(self.parse_pow(), lineno=line)
        base = self.parse_unary()
        if not self.stream.skip_if("pow"):
            return base
        if negated and isinstance(base, nodes.Neg):
            return nodes.Neg(nodes.Pow(base.node, self.parse_pow(), lineno=line), lineno=line)
        return nodes.Pow(base, self.parse_pow(), lineno=line)

    def parse_compare(self) -> nodes.Expr:
        """Jinja lets no comparison be intercepted, so each becomes a filter."""
        chain = super().parse_compare()
        if not isinstance(chain, nodes.Compare):
            return chain
        operands = nodes.List([chain.expr, *(each.expr for each in chain.ops)], lineno=chain.lineno)
        names = nodes.Const(tuple(each.op for each in chain.ops), lineno=chain.lineno)
        return nodes.Filter(operands, "_compare", [names], [], None, None, lineno=chain.lineno)

    def parse_concat(self) -> nodes.Expr:
        """As a filter, `~` spends from the allowance."""
        joined = super().parse_concat()
        if not isinstance(joined, nodes.Concat):
            return joined
        parts = nodes.List(joined.nodes, lineno=joined.lineno)
        return nodes.Filter(parts, "join", [], [], None, None, lineno=joined.lineno)


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("+", "*", "**", "%"))

    def __init__(self) -> None:
        # The optimiser would work out constants as it compiles, with no allowance.
        super().__init__(undefined=StrictUndefined, optimized=False)
        self.globals, self.tests = FUNCTIONS, TESTS
        self.filters = FILTERS | {"_compare": compare_chain}

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        return MathsParser(self, source, name, filename).parse()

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
