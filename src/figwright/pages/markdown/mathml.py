"""TeX to MathML. This is the only module that knows math-core, whose interface is still moving."""

import re
from functools import cache
from html import escape

from math_core import LatexError, LatexToMathML

from figwright.pages.expressions.values import ExpressionError

# Chromium draws the stretched underline off-centre, and sinks a script that follows a sized bracket.
_UNDERLINE = re.compile(
    r'<munder accentunder="true">(?=<mi[^>]*>[^<]*</mi><mo stretchy="true">\u0332)'
    r'(.*?)<mo stretchy="true">\u0332</mo></munder>'
)
_SCRIPTED_BRACKET = re.compile(r"(<m(?:sup|sub|subsup)>)(<mo [^>]*minsize[^>]*>[^<]*</mo>)")


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def mathml(tex: str, *, display: bool, as_written: str) -> str:
    try:
        markup = _converter().convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise ExpressionError(f"this formula cannot be read: {str(error).partition(': ')[2]}") from None
    markup = _UNDERLINE.sub(r'<mrow class="underlined">\1</mrow>', markup)
    markup = _SCRIPTED_BRACKET.sub(r"\1<mrow>\2</mrow>", markup)
    opening, _, inside = markup.removesuffix("</math>").partition(">")
    annotation = f'<annotation encoding="application/x-tex">{escape(as_written.strip())}</annotation>'
    return f"{opening}><semantics><mrow>{inside}</mrow>{annotation}</semantics></math>"
