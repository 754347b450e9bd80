"""Plain copies of the pages for the search index: no drawing, no TeX."""

import re
from html import escape
from typing import Any

from figwright.pages.quotes import curled
from figwright.project.project import Project
from figwright.project.runs import experiment_of

_UNREAD = r'<(annotation|svg|label|script|style)\b.*?</\1>|<div class="equation".*?</div>|\0[^\0]*\0'


def documents(project: Project, exhibits: dict[str, Any], bodies: dict[str, Any]) -> dict[str, str]:
    """Each essay with its captions, and each experiment that no essay shows, by path."""
    frames = {frame["run"]: frame for shown in exhibits.values() for frame in shown["frames"]}
    captions = {run: f"<p>{frame['caption']}</p>" for run, frame in frames.items()}
    shown = {experiment_of(run) for text in bodies.values() for run in text["figures"]}
    pages = {
        f"experiments/{id}.html": (frames[id]["title"], captions[id]) for id in exhibits if id not in shown
    }
    for name, text in bodies.items():
        html = text["html"]
        for index, run in enumerate(text["figures"]):
            html = html.replace(f"\0figure {index}\0", captions[run])
        pages[f"{name}.html"] = curled(project.essays[name].title), html
    return {path: _document(*page, project.config.language) for path, page in pages.items()}


def _document(title: str, html: str, language: str) -> str:
    """Spaces keep a sidenote or a cell apart from the word before it."""
    text = re.sub(r"<(?=(?:small|td|th)\b)", " <", re.sub(_UNREAD, "", html, flags=re.DOTALL))
    text = re.sub(r"</?(?:m[a-z]+|semantics|a|span)\b[^>]*>", "", text)
    return f'<html lang="{escape(language)}"><body><h1>{escape(title)}</h1>{text}</body></html>'
