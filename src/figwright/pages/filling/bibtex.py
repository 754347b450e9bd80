"""A BibTeX file as the plain text that a list of references shows. Only this module knows pybtex."""

import re
from typing import Any

from pybtex.database import parse_string
from pybtex.database.input.bibtex import Parser
from pybtex.exceptions import PybtexError
from pybtex.richtext import Text

from figwright.pages.expressions.values import as_text
from figwright.pages.filling.bibliography import Reference
from figwright.pages.quotes import curled
from figwright.project.problems import Place, bad_input

_MONTHS = "January February March April May June July August September October November December"
_VENUES = ("journal", "journaltitle", "booktitle", "howpublished", "school", "institution", "publisher")
_COMMENT = re.compile(r"^[ \t]*%.*", re.MULTILINE)
# pybtex would print the name of a font's command, and puts no accent on a dotless i.
_FONT = re.compile(r"\\(emph|em|it|bf|url|(text|math)(it|bf|rm|sc|tt|sf))\b\s*")
_DOTLESS_I = re.compile(r"(?<=\\[\"'`^~])(\{\\i\}|\\i\b ?)")


def parsed(text: str, path: str) -> list[Reference]:
    months = {name: month for month in _MONTHS.split() for name in (month, month[:3], month[:4])}
    text = _COMMENT.sub("", text)
    try:
        entries = parse_string(text, Parser, macros=months).entries
        return [_reference(key, entry) for key, entry in entries.items()]
    except PybtexError as error:
        # An error with no line ends with the key or the name that is at fault.
        culprit = re.split("entry: | in '", str(error))[-1].rstrip("'")
        found = [match.start() for match in re.finditer(rf"(?<=[{{\" ]){re.escape(culprit)}\b", text)]
        line = getattr(error, "lineno", 0) or text.count("\n", 0, max(found, default=0)) + 1
        raise bad_input(Place(path, line), f"this is not valid BibTeX: {error}") from None


def _reference(key: str, entry: Any) -> Reference:
    def field(name: str) -> str:
        return _text(entry.fields.get(name, ""))

    people = entry.persons.get("author") or entry.persons.get("editor") or []
    names = [
        _text(" ".join([*p.first_names, *p.middle_names, *p.prelast_names, *p.last_names, *p.lineage_names]))
        for p in people
    ]
    venue = next(filter(None, map(field, _VENUES)), "")
    issue = field("volume") + (f"({field('number')})" if field("number") else "")
    doi = re.sub(r"^https?://(dx\.)?doi\.org/|\\", "", entry.fields.get("doi", ""))
    url = f"https://doi.org/{doi}" if doi else entry.fields.get("url", "")
    return Reference(
        key=key,
        authors=_authors(names),
        title=field("title"),
        details=", ".join(filter(None, (f"{venue} {issue}".strip(), field("pages"), field("note")))),
        year=field("year") or field("date")[:4],
        url=url if url.startswith(("https://", "http://")) else "",
    )


def _authors(names: list[str]) -> str:
    if names[-1:] == ["others"]:
        return f"{', '.join(names[:-1])} et al."
    return as_text(names) if names else ""


def _text(latex: str) -> str:
    latex = _DOTLESS_I.sub("i", _FONT.sub("", latex))
    # A bare percent sign would start a comment.
    return curled(str(Text.from_latex(re.sub(r"(?<!\\)%", r"\\%", latex))))
