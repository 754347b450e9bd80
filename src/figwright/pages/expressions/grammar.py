"""Where an expression is read otherwise than Jinja would read it."""

from jinja2 import nodes
from jinja2.parser import Parser

from figwright.pages.quotes import curled

_TAKING_WORDS = ("claim", "colour", "table", "audio")


class Grammar(Parser):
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

    def parse_call(self, node: nodes.Expr) -> nodes.Call:
        """Words that are written out for the reader get the quotes of prose. A value stays as it is."""
        call = super().parse_call(node)
        if isinstance(node, nodes.Name) and node.name in _TAKING_WORDS:
            headings = [pair.key for each in call.args if isinstance(each, nodes.Dict) for pair in each.items]
            for words in (*call.args, *(keyword.value for keyword in call.kwargs), *headings):
                if isinstance(words, nodes.Const) and isinstance(words.value, str):
                    words.value = curled(words.value)
        return call

    def parse_concat(self) -> nodes.Expr:
        """As a filter, `~` spends from the allowance."""
        joined = super().parse_concat()
        if not isinstance(joined, nodes.Concat):
            return joined
        parts = nodes.List(joined.nodes, lineno=joined.lineno)
        return nodes.Filter(parts, "join", [], [], None, None, lineno=joined.lineno)
