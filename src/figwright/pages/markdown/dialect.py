"""The Markdown dialect. Jinja never sees it raw: `{{ }}` and `{% %}` are rules here, like code and math."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from figwright.pages.markdown.script import Style

CLOSERS = {"{{": "}}", "{%": "%}"}
_JINJA_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|%\}|[{}]""", re.DOTALL)
_CITATION = re.compile(r"\[(@[^\[\]]+)\](?!\()")
_ONE_LINE_OF_JINJA = re.compile(r"\{\{[^\n]{0,2000}?\}\}")
_HIDDEN_BAR = "\x01"


@cache
def parser(style: Style) -> MarkdownIt:
    essay = style == "essay"
    markdown = MarkdownIt("zero" if style == "title" else "commonmark", {"html": essay, "typographer": True})
    markdown.enable("smartquotes")
    markdown.inline.ruler.before("escape", "gap", _gap)
    if style != "title":
        markdown.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    if essay:
        markdown.enable(["table", "strikethrough"]).use(footnote_plugin, always_match_refs=True)
        markdown.inline.ruler.before("link", "citation", _citation)
        markdown.core.ruler.before("block", "hide_bars", _hide_bars)
        markdown.core.ruler.after("block", "restore_bars", _restore_bars)
    return markdown


def end_of_gap(text: str, start: int) -> int | None:
    """Where the `{{` or `{%` at `start` is closed, braces and strings within it aside."""
    closer, depth = CLOSERS[text[start : start + 2]], 0
    for token in _JINJA_TOKEN.finditer(text, start + 2):
        if depth == 0 and text.startswith(closer, token.start()):
            return token.start() + 2
        depth += {"{": 1, "}": -1, "%}": -1}.get(token[0], 0)
    return None


def _gap(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos : state.pos + 2] not in CLOSERS:
        return False
    end = end_of_gap(state.src, state.pos)
    if not silent:
        token = state.push("gap" if end else "unclosed_gap", "", 0)
        token.content = state.src[state.pos : end]
    state.pos = end or state.posMax
    # After a brace, the apostrophe of `{{ name }}'s` would be taken for an opening quote.
    if not silent and state.src.startswith("}}'s", state.pos - 2):
        state.pending, state.pos = "’", state.pos + 1
    return True


def _citation(state: StateInline, silent: bool) -> bool:
    if not (found := _CITATION.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("citation", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _hide_bars(state: StateCore) -> None:
    """The bar of a filter would split a table's cell."""
    state.src = _ONE_LINE_OF_JINJA.sub(lambda found: re.sub(r"(?<!\\)\|", _HIDDEN_BAR, found[0]), state.src)


def _restore_bars(state: StateCore) -> None:
    for token in state.tokens:
        token.content = token.content.replace(_HIDDEN_BAR, "|")
