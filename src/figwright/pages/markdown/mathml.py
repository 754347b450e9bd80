"""TeX to MathML. This is the only module that knows math-core, whose interface is still moving."""

import re
from collections.abc import Callable
from functools import cache
from html import escape

from math_core import LatexError, LatexToMathML

from figwright.pages.expressions.values import ExpressionError
from figwright.pages.markdown.script import VALUE_IN_MATH

_STAND_IN = "FIGWRIGHTVALUE"
# Chromium draws the stretched underline off-centre, and sinks a script that follows a sized bracket.
_UNDERLINE = re.compile(
    r'<munder accentunder="true">(?=<mi[^>]*>[^<]*</mi><mo stretchy="true">\u0332)'
    r'(.*?)<mo stretchy="true">\u0332</mo></munder>'
)
_SCRIPTED_BRACKET = re.compile(r"(<m(?:sup|sub|subsup)>)(<mo [^>]*minsize[^>]*>[^<]*</mo>)")


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def mathml(tex: str, gap_for: Callable[[str], str], *, display: bool) -> str:
    """`gap_for` gives the mark that stands for the expression in a `\\val{…}`."""
    try:
        with_stand_ins = VALUE_IN_MATH.sub(rf"\\text{{{_STAND_IN}}}", tex)
        markup = _converter().convert_with_local_state(with_stand_ins, displaystyle=display)
    except LatexError as error:
        raise ExpressionError(f"this formula cannot be read: {str(error).partition(': ')[2]}") from None
    markup = _UNDERLINE.sub(r'<mrow class="underlined">\1</mrow>', markup)
    markup = _SCRIPTED_BRACKET.sub(r"\1<mrow>\2</mrow>", markup)
    for source in VALUE_IN_MATH.findall(tex):
        markup = _with_gap(markup, gap_for(source))
    opening, _, inside = markup.removesuffix("</math>").partition(">")
    annotation = f'<annotation encoding="application/x-tex">{escape(tex.strip())}</annotation>'
    return f"{opening}><semantics><mrow>{inside}</mrow>{annotation}</semantics></math>"


def _with_gap(markup: str, mark: str) -> str:
    """The first stand-in becomes a number, unless it lies among other words of a `\\text`."""
    before, _, after = markup.partition(_STAND_IN)
    if before.endswith("<mtext>") and after.startswith("</mtext>"):
        return f"{before.removesuffix('<mtext>')}<mn>{mark}</mn>{after.removeprefix('</mtext>')}"
    return before + mark + after
