"""templates/essays/*.md: an essay's front matter and its text."""

import datetime
import re
from typing import NamedTuple

from figwright.project.fields import Fields
from figwright.project.files import Files, read_text
from figwright.project.memo import Memo
from figwright.project.nodes import read_yaml
from figwright.project.passage import Passage
from figwright.project.problems import Place, Problems, bad_input

TEMPLATES = "templates"
ESSAYS = "templates/essays"
KEYS = ("title", "summary", "series", "order", "read_first", "objects", "date", "draft")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)


class Essay(NamedTuple):
    name: str
    title: str
    summary: str
    series: str
    order: int
    read_first: list[Passage]
    objects: list[str]
    date: str
    draft: bool
    body: Passage


def essay_names(files: Files) -> list[str]:
    return [name.removesuffix(".md") for name in files.names(ESSAYS) if name.endswith(".md")]


def read_essay(files: Files, memo: Memo, name: str) -> Essay:
    path = f"{ESSAYS}/{name}.md"
    text = read_text(files, path) or ""
    if not (front := _FRONT_MATTER.match(text)):
        raise bad_input(
            Place(path), 'an essay starts with its front matter: a line "---", "title: …", and "---"'
        )
    problems = Problems()
    first_line = Place(path).after(text[: front.start(1)]).line
    fields = Fields(read_yaml(front[1], path, memo, problems, first_line), "the front matter", KEYS, problems)
    fields.require("title")
    body = text[front.end() :]
    essay = Essay(
        name=name,
        title=fields.text("title"),
        summary=fields.text("summary"),
        series=fields.text("series"),
        order=fields.whole_number("order", 0),
        read_first=[
            link._replace(text=link.text.removesuffix(".md")) for link in fields.passages("read_first")
        ],
        objects=[passage.text for passage in fields.passages("objects")],
        date=_date(fields),
        draft=fields.flag("draft"),
        body=Passage(body, Place(path).after(front[0]), body),
    )
    problems.stop_if_any()
    return essay


def _date(fields: Fields) -> str:
    text = fields.text("date")
    try:
        return text and datetime.date.fromisoformat(text).isoformat()
    except ValueError:
        fields.refuse("date", "a day, written like 2026-01-31")
        return ""
