"""The references of all templates/*.bib, by key."""

from functools import partial
from typing import TypedDict

from figwright.project.essays import TEMPLATES
from figwright.project.files import read_text
from figwright.project.problems import Place, bad_input
from figwright.project.project import Project
lazy from figwright.pages.filling.bibtex import parsed


class Reference(TypedDict):
    key: str
    authors: str
    title: str
    details: str
    year: str
    url: str


def references(project: Project) -> dict[str, Reference]:
    found: dict[str, Reference] = {}
    homes: dict[str, str] = {}
    for name in project.files.names(TEMPLATES):
        if name.endswith(".bib"):
            path = f"{TEMPLATES}/{name}"
            text = read_text(project.files, path) or ""
            for reference in project.memo.recall(("bibliography", text), partial(_parsed, text, path)):
                if (key := reference["key"]) in found:
                    place = Place(path).after(text[: text.find(key)])
                    raise bad_input(place, f'the key "{key}" is also in {homes[key]}. Keep one.')
                found[key], homes[key] = reference, path
    return found


def _parsed(text: str, path: str) -> list[Reference]:
    """Naming `parsed` in the caller would import pybtex even when the answer is remembered."""
    return parsed(text, path)
