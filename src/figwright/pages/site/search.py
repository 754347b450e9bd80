"""The search index, where pagefind is installed."""

from collections.abc import Callable
from functools import cache, partial
from importlib.machinery import PathFinder
from pathlib import Path
lazy import subprocess
lazy from tempfile import TemporaryDirectory

lazy from pagefind_bin import get_executable

from figwright.pages.site.publishing import SiteFile
from figwright.project.files import digest, replace_files
from figwright.project.memo import Memo
from figwright.project.problems import Failure, Problem, Status

SEARCH = "pagefind"

_OWN_INTERFACES = ("-ui.js", "-ui.css", "-highlight.js")


def can_search() -> bool:
    return PathFinder.find_spec("pagefind_bin") is not None


def index_files(key: str, documents: Callable[[], dict[str, str]], memo: Memo) -> dict[str, SiteFile]:
    """The files' names depend on their content, so they are remembered: pagefind runs only for new text."""
    index = cache(lambda: _index(documents()))
    digests = memo.recall(("search", key), lambda: {name: digest(each) for name, each in index().items()})
    return {
        name: SiteFile(found, partial(lambda name: index()[name], name)) for name, found in digests.items()
    }


def _index(documents: dict[str, str]) -> dict[str, bytes]:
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
