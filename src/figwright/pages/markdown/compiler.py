"""From Markdown to a script: HTML, with a gap for each expression, statement and citation."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from markdown_it.token import Token

from figwright.pages.expressions.evaluation import names_in, parse
from figwright.pages.expressions.values import ExpressionError
from figwright.pages.markdown.dialect import CLOSERS, end_of_gap, parser
from figwright.pages.markdown.links import relative_link
from figwright.pages.markdown.mathml import mathml
from figwright.pages.markdown.script import Gap, Script, Style
from figwright.pages.markdown.statements import compile_statements
from figwright.pages.markdown.structure import code_block, name_headings, sidenote, take_footnotes
from figwright.project.passage import Passage
from figwright.project.problems import Problems

_BLOCK_CALL = re.compile(r"\{\{-?\s*(figure|table|claims|audio)\(")
_OPENING = re.compile(r"\{[{%]")
_SPACE_BEFORE_A_UNIT = re.compile(r"\A\s(?=(?:[nµμmckMGT]?(?:m|s|g|Hz|i?B|V|W|K)|dB|min|h|°C|%)(?![\w’'-]))")
_DECIMAL = re.compile(r"(?<![\w.])\d+\.\d+(?!\.?\d)")


def compile_passage(passage: Passage, style: Style) -> Script:
    return _Compiler(passage, style).script()


class _Compiler:
    def __init__(self, passage: Passage, style: Style) -> None:
        self.passage, self.style, self.markdown = passage, style, parser(style)
        self.gaps: list[Gap] = []
        self.links: list[tuple[str, int, tuple[str, ...]]] = []
        self.typed: list[tuple[str, int]] = []
        self.footnotes: dict[int, list[Token]] = {}
        self.problems = Problems()
        self.line = self.notes_placed = self.equations = 0

    def script(self) -> Script:
        if self.style == "essay":
            tokens, self.footnotes = take_footnotes(self.markdown.parse(self.passage.text))
            name_headings(tokens)
        else:
            tokens = self.markdown.parseInline(self.passage.text)
        # The parser turns any NUL of the author's into U+FFFD, so these marks are all ours.
        parts = self.blocks(tokens).split("\0")
        script = Script(
            pieces=parts[::2],
            gaps=[self.gaps[int(number)].copy() for number in parts[1::2]],
            program="",
            bound=[],
            links=self.links,
            typed=self.typed,
        )
        self.problems.stop_if_any()
        _set_spaces(script)
        compile_statements(script, self.passage)
        return script

    def blocks(self, tokens: list[Token]) -> str:
        for index, token in enumerate(tokens):
            self.line = token.map[0] if token.map and self.style == "essay" else self.line
            before = tokens[index - 1] if index else token
            if token.type == "inline":
                children = token.children or []
                if before.type == "paragraph_open" and _stands_alone(children):
                    before.hidden = tokens[index + 1].hidden = True
                else:
                    self.refuse_blocks_among(children)
                self.inline(children, plain=self.style == "title" or before.type == "heading_open")
            elif (html := self.block(token)) is not None:
                token.type, token.content = "html_block", html
        return self.markdown.renderer.render(tokens, self.markdown.options, {})

    def block(self, token: Token) -> str | None:
        if token.type in ("fence", "code_block"):
            return code_block(token)
        if token.type == "html_block":
            return self.raw_html(token.content)
        if token.type == "table_open":
            return '<div class="table" tabindex="0"><table>'
        if token.type == "table_close":
            return "</table></div>\n"
        if not token.type.startswith("math_block"):
            return None
        formula = self.math(token.content, display=True)
        if not token.info:
            return f'<div class="equation" tabindex="0">{formula}</div>\n'
        self.equations += 1
        number = f'<span class="equation-number">({self.equations})</span>'
        return (
            f'<div class="equation" tabindex="0" id="equation-{escape(token.info)}">{formula}{number}</div>\n'
        )

    def inline(self, tokens: list[Token], *, plain: bool) -> None:
        in_link = False
        for token in tokens:
            if token.type in ("link_open", "image"):
                self.link(token, "src" if token.type == "image" else "href")
            if token.type in ("link_open", "link_close"):
                in_link = token.type == "link_open"
            elif token.type == "image":
                self.inline(token.children or [], plain=True)
            elif token.type == "text" and not in_link:
                self.typed += [(number, self.line) for number in _DECIMAL.findall(token.content)]
            elif token.type == "gap":
                token.type, token.content = "text", self.jinja(token.content, plain=plain or in_link)
            elif (html := self.span(token)) is not None:
                token.type, token.content = "html_inline", html

    def span(self, token: Token) -> str | None:
        if token.type.startswith("math_inline"):
            return self.math(token.content, display=token.type == "math_inline_double")
        if token.type == "html_inline":
            return self.raw_html(token.content)
        if token.type == "citation":
            return self.gap(f"_cite({token.content!r})", token.content)
        if token.type == "footnote_ref":
            return self.footnote(token.meta)
        if token.type == "unclosed_gap":
            self.refuse(
                token.content[:20],
                f'this "{token.content[:2]}" has no "{CLOSERS[token.content[:2]]}" to close it',
            )
            return ""
        return None

    def footnote(self, reference: dict[str, Any]) -> str:
        # Taken out while it is compiled, so that a note cannot hold itself.
        if (tokens := self.footnotes.pop(reference["id"], None)) is None:
            label = f"[^{reference.get('label')}]"
            self.refuse(label, f'the footnote {label} needs a line "{label}: …", and can be used once')
            return ""
        line, self.notes_placed = self.line, self.notes_placed + 1
        html = sidenote(self.notes_placed, self.blocks(tokens))
        self.line = line
        return html

    def link(self, token: Token, attribute: str) -> None:
        href = str(token.attrs[attribute])
        if link := relative_link(href):
            self.links.append((href, self.line, tuple(link)))
            token.attrs[attribute] = link.href

    def math(self, tex: str, *, display: bool) -> str:
        try:
            return mathml(tex, lambda source: self.gap(source, source, plain=True), display=display)
        except ExpressionError as error:
            self.refuse(tex.strip(), str(error))
            return ""

    def raw_html(self, html: str) -> str:
        if html.startswith(("<pre", "<script", "<style", "<!--")):
            return html
        parts, done = [], 0
        while (opening := _OPENING.search(html, done)) and (end := end_of_gap(html, opening.start())):
            parts += [html[done : opening.start()], self.jinja(html[opening.start() : end], plain=True)]
            done = end
        return "".join(parts) + html[done:]

    def jinja(self, written: str, *, plain: bool) -> str:
        source = written[2 + _trims_before(written) : -2 - _trims_after(written)].strip()
        if written.startswith("{%"):
            return self.mark(
                Gap(source=source, is_statement=True, plain=True, names=[], written=written, line=self.line)
            )
        if words := re.match(r"""claim\(\s*(["'])(.*?)\1""", source, re.DOTALL):
            self.typed += [(number, self.line) for number in _DECIMAL.findall(words[2])]
        return self.gap(source, written, plain=plain)

    def gap(self, source: str, written: str, *, plain: bool = False) -> str:
        names = []
        with self.at(written):
            names = names_in(parse(source))
        return self.mark(
            Gap(source=source, is_statement=False, plain=plain, names=names, written=written, line=self.line)
        )

    def mark(self, gap: Gap) -> str:
        self.gaps.append(gap)
        return f"\0{len(self.gaps) - 1}\0"

    def refuse_blocks_among(self, tokens: list[Token]) -> None:
        for token in tokens:
            if token.type == "gap" and (call := _BLOCK_CALL.match(token.content)) and self.style == "essay":
                self.refuse(
                    token.content, f"{call[1]}(…) must be a paragraph of its own. Put blank lines around it."
                )

    @contextmanager
    def at(self, written: str) -> Iterator[None]:
        try:
            yield
        except ExpressionError as error:
            self.refuse(written, f"in {written}: {error}")

    def refuse(self, written: str, message: str) -> None:
        self.problems.add(self.passage.locate(written, self.line), message)


def _trims_before(written: str) -> bool:
    """Jinja would also take the minus of `{{-x}}` for this mark, and print x."""
    return written.startswith(("{%-", "{{- ", "{{-\n"))


def _trims_after(written: str) -> bool:
    return written.endswith(("-%}", "-}}"))


def _set_spaces(script: Script) -> None:
    """Remove the spaces that a gap's minus asks to, and keep a value on the same line as its unit."""
    pieces = script["pieces"]
    for index, gap in enumerate(script["gaps"]):
        if _trims_before(gap["written"]):
            pieces[index] = pieces[index].rstrip()
        if _trims_after(gap["written"]):
            pieces[index + 1] = pieces[index + 1].lstrip()
        elif not gap["is_statement"]:
            pieces[index + 1] = _SPACE_BEFORE_A_UNIT.sub("\N{NO-BREAK SPACE}", pieces[index + 1])


def _stands_alone(tokens: list[Token]) -> bool:
    """Whether a paragraph holds only statements and blocks, and so is no paragraph."""
    return all(
        (token.type == "gap" and (token.content.startswith("{%") or _BLOCK_CALL.match(token.content)))
        or (token.type in ("softbreak", "text") and not token.content.strip())
        for token in tokens
    )
