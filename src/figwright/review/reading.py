"""A caption or an essay as plain sentences."""

import re
from html import escape

from figwright.pages.expressions.values import plain_text
from figwright.pages.markdown.claim_call import claim_call
from figwright.pages.markdown.script import VALUE_IN_MATH, Script

_FORMULA = re.compile(
    r"<math\b[^>]*><semantics>(.*?)<annotation [^>]*>(.*?)</annotation>.*?</math>", re.DOTALL
)
_SIDENOTE = re.compile(r'<label class="note-number".*?<small class="sidenote"[^>]*>(.*?)</small>', re.DOTALL)
_BLOCK = re.compile(r"</?(?:p|li|h\d|tr|div|caption|pre|br)\b[^>]*>")
_NEXT_CELL = re.compile(r"</t[dh]>\s*(?=<t[dh])")
_SENTENCE_END = re.compile(r" (?<=[.!?] )(?<!\bFig\. )(?<!\bal\. )(?<!\be\.g\. )(?<!\bi\.e\. )(?![a-z])")


def for_reading(script: Script) -> Script:
    """With formulas as TeX, and without claims' checks and figures, which take most of the time."""
    pieces, gaps = _FORMULA.sub(_as_tex, "\0".join(script["pieces"])).split("\0"), list(script["gaps"])
    numbers_figures = any("ref" in gap["names"] for gap in gaps)
    for index, gap in enumerate(gaps):
        claim = claim_call(gap["source"])
        if claim or (gap["source"].startswith("figure(") and not numbers_figures):
            pieces[index] += escape(claim.words) if claim else ""
            gaps[index] = {**gap, "source": ""}
    return {**script, "pieces": pieces, "gaps": gaps}


def _as_tex(formula: re.Match[str]) -> str:
    """The text of MathML would read 10⁻³ as 10−3. A NUL stands for each gap."""
    tex = VALUE_IN_MATH.sub("\0", formula[2])
    return f"${tex}$" if tex.count("\0") == formula[0].count("\0") else formula[0]


def sentences_of(html: str) -> list[str]:
    """A heading, an item or a table's row counts as one. Those of footnotes come last."""
    blocks = _BLOCK.split(_NEXT_CELL.sub(" | ", _SIDENOTE.sub("", html))) + _SIDENOTE.findall(html)
    return [sentence for block in blocks for sentence in _SENTENCE_END.split(plain_text(block)) if sentence]
