"""The parts of an essay that need no data: headings, sidenotes and code."""

import re
from html import escape
from itertools import pairwise

from markdown_it.token import Token
lazy from pygments import highlight
lazy from pygments.formatters.html import HtmlFormatter
lazy from pygments.lexers import get_lexer_by_name
lazy from pygments.util import ClassNotFound

from figwright.pages.markdown.links import slug
from figwright.records.formatting import counted

_NAMED = re.compile(r"\s*\{#([\w.:-]+)\}$")
_LINES_SHOWN_UNFOLDED = 25


def name_headings(tokens: list[Token]) -> None:
    """Give each heading an id: the `{#id}` after it, or else its words."""
    taken: dict[str, int] = {}
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            children = inline.children or []
            if children and children[-1].type == "text" and (named := _NAMED.search(children[-1].content)):
                name, children[-1].content = named[1], children[-1].content[: named.start()]
            else:
                name = slug("".join(child.content for child in children if child.type != "gap")) or "section"
            taken[name] = taken.get(name, 0) + 1
            opening.attrs["id"] = name if taken[name] == 1 else f"{name}-{taken[name]}"


def take_footnotes(tokens: list[Token]) -> tuple[list[Token], dict[int, list[Token]]]:
    """The text without its footnotes, and those that have a text, by number."""
    kinds = [token.type for token in tokens]
    end = kinds.index("footnote_block_open") if "footnote_block_open" in kinds else len(tokens)
    notes: dict[int, list[Token]] = {}
    for token in tokens[end:]:
        if token.type == "footnote_open":
            note = notes[token.meta["id"]] = []
        elif not token.type.startswith("footnote_"):
            note.append(token)
    return tokens[:end], {number: note for number, note in notes.items() if note}


def sidenote(number: int, html: str) -> str:
    """A note beside the text. On a narrow page its checkbox unfolds it, with no script."""
    inside = html.strip().removeprefix("<p>").removesuffix("</p>").replace("</p>\n<p>", "<br>")
    return (
        f'<label class="note-number" for="note-{number}">{number}</label>'
        f'<input class="note-toggle" type="checkbox" id="note-{number}" aria-label="Show note {number}">'
        f'<small class="sidenote" data-number="{number}">{inside}</small>'
    )


def code_block(token: Token) -> str:
    """Highlighted code, which folds if it is long or if its fence says `fold`."""
    language, *options = token.info.split() or [""]
    html = f'<pre tabindex="0"><code>{_highlighted(token.content, language)}</code></pre>\n'
    if (lines := token.content.count("\n")) > _LINES_SHOWN_UNFOLDED or "fold" in options:
        return f'<details class="code"><summary>{counted(lines, "line")} of code</summary>{html}</details>\n'
    return html


def _highlighted(code: str, language: str) -> str:
    try:
        return highlight(code, get_lexer_by_name(language or "text"), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        return escape(code)
