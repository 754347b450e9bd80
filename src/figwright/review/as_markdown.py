"""A report for a pull request."""

import re
from collections.abc import Iterator
from html import escape

from figwright.review.as_text import printable
from figwright.review.report import Report, Section

# An underscore inside a word is harmless, and ids are full of them.
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
# GitHub finds mentions, issue numbers and emoji after it has undone escapes, so a word joiner must part them.
_REFERENCE = re.compile(r"[@#](?=\w)|:(?=[\w+-]+:)")


def as_markdown(report: Report, old: str, new: str) -> str:
    blocks = [f"## Numbers: {_text(old)} → {_text(new)}"]
    blocks += [f"> **Warning:** {_text(warning)}" for warning in report.warnings]
    for section in report.sections():
        blocks += _section(section)
    return "\n\n".join([*blocks, report.closing_line()])


def _section(section: Section) -> Iterator[str]:
    yield f"### {_text(section.title)}"
    if section.fates:
        yield "\n".join(f"- Run {fate}: {_text(run)}" for run, fate in section.fates.items())
    for run, rows in section.tables.items():
        lines = [f"| {_text(run)} | Old | New | Change |", "|---|--:|--:|---|"]
        yield "\n".join(lines + [f"| {' | '.join(map(_text, row))} |" for row in rows])
    for _, label, old, new in section.rewordings:
        lines = [f"- {side}: {_text(text)}" for side, text in (("Before", old), ("After", new)) if text]
        yield "\n".join([f"**{_text(label[0].upper() + label[1:])}**", *lines])


def _text(text: str) -> str:
    """An author's text, which must stay text. It never starts a line."""
    escaped = escape(printable(text), quote=False)
    return _MARKUP.sub(r"\\\g<0>", _REFERENCE.sub(r"\g<0>&NoBreak;", escaped))
