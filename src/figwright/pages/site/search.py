"""The search index, where pagefind is installed. It reads plain copies of the pages: no drawing, no TeX."""

import re
from collections.abc import Callable
from functools import cache, partial
from html import escape
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from figwright.pages.quotes import curled
from figwright.pages.site.publishing import SiteFile
from figwright.project.files import digest, replace_files
from figwright.project.memo import Memo
from figwright.project.problems import Failure, Problem, Status
from figwright.project.project import Project
from figwright.project.runs import experiment_of

SEARCH = "pagefind"

_UNREAD = r'<(annotation|svg|label|script|style)\b.*?</\1>|<div class="equation".*?</div>|\0[^\0]*\0'
_OWN_INTERFACES = ("-ui.js", "-ui.css", "-highlight.js")


def can_search() -> bool:
    return PathFinder.find_spec("pagefind_bin") is not None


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
    text = re.sub(r"(?=<(?:small|td|th)\b)", " ", re.sub(_UNREAD, "", html, flags=re.DOTALL))
    text = re.sub(r"</?(?:m[a-z]+|semantics|a|span)\b[^>]*>", "", text)
    return f'<html lang="{escape(language)}"><body><h1>{escape(title)}</h1>{text}</body></html>'


def index_files(key: str, documents: Callable[[], dict[str, str]], memo: Memo) -> dict[str, SiteFile]:
    """The files' names depend on their content, so they are remembered: pagefind runs only for new text."""
    index = cache(lambda: _index(documents()))
    digests = memo.recall(("search", key), lambda: {name: digest(each) for name, each in index().items()})
    return {
        name: SiteFile(found, partial(lambda name: index()[name], name)) for name, found in digests.items()
    }


def _index(documents: dict[str, str]) -> dict[str, bytes]:
    import subprocess
    from tempfile import TemporaryDirectory

    from pagefind_bin import get_executable

    with TemporaryDirectory() as folder:
        pages, index = Path(folder, "pages"), Path(folder, "index")
        replace_files({pages / path: html.encode() for path, html in documents.items()})
        command = [str(get_executable()), "--site", str(pages), "--output-path", str(index), "--silent"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise Failure(Problem(None, f"pagefind could not index the site:\n{done.stderr}", Status.CRASH))
        return {
            path.relative_to(index).as_posix(): path.read_bytes()
            for path in sorted(index.rglob("*"))
            if path.is_file() and not path.name.endswith(_OWN_INTERFACES)
        }
