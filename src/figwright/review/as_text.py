"""A report for the terminal."""

import re
from collections.abc import Iterator

from click import style

from figwright.review.report import Report, Section
from figwright.review.wording import Row

# Controls, line separators, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST_COLUMN = 40


def as_text(report: Report) -> str:
    blocks = ["\n".join(_section(section)) for section in report.sections()]
    return "\n\n".join([*blocks, report.closing_line()])


def printable(text: str) -> str:
    """An author's text, unable to move the cursor or to start a line."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def _section(section: Section) -> Iterator[str]:
    yield style(printable(section.title), bold=True)
    for run, fate in section.fates.items():
        yield f"  run {fate}: {printable(run)}"
    for run, rows in section.tables.items():
        if run == section.title:
            yield from _table(rows, "  ")
        else:
            yield f"  {style(printable(run), bold=True)}"
            yield from _table(rows, "    ")
    for rewording in section.rewordings:
        yield f"  {printable(rewording.label)}"
        for sign, text, colour in (("-", rewording.old, "red"), ("+", rewording.new, "green")):
            if text:
                yield style(f"    {sign} {printable(text)}", fg=colour)


def _table(rows: list[Row], indent: str) -> Iterator[str]:
    cells = [[printable(cell) for cell in row] for row in rows]
    names, olds, news, _ = (min(max(map(len, column)), _WIDEST_COLUMN) for column in zip(*cells, strict=True))
    for name, old, new, remark in cells:
        yield f"{indent}{name:<{names}}  {old:>{olds}} → {new:<{news}}  {remark}".rstrip()
