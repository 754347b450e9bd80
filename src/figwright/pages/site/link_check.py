"""Every relative link must lead somewhere, and no file may be taken from outside the project."""

from pathlib import Path

from figwright.pages.markdown.links import Link, relative_link
from figwright.pages.markdown.script import Script
from figwright.project.passage import Passage
from figwright.project.problems import Problems, suggestion


def linked_files(
    script: Script,
    passage: Passage,
    page: str,
    anchors: dict[str, list[str] | None],
    root: Path,
    problems: Problems,
) -> dict[str, Path]:
    """The files to copy for a passage on `page`. `anchors` has every page, and its anchors if known."""
    files = {}
    for href, line in script["links"]:
        link = relative_link(href)
        assert link is not None
        if (
            fault := _file_fault(link, root)
            if link.file
            else _page_fault(link.page or page, link.anchor, anchors)
        ):
            problems.add(passage.locate(href, line), f'the link "{href}" {fault}')
        elif link.file:
            files[link.target] = root / link.file
    return files


def _file_fault(link: Link, root: Path) -> str | None:
    path = root / link.file
    if not path.resolve().is_relative_to(root) or link.file.startswith(("/", "../")):
        return "leads outside the project. Put the file beside the essay."
    if not path.is_file():
        return f"leads to no file. {suggestion(path.name, sorted(p.name for p in path.parent.glob('*')))}"
    return None


def _page_fault(page: str, anchor: str, anchors: dict[str, list[str] | None]) -> str | None:
    if page not in anchors:
        essays = [name.replace(".html", ".md") for name, known in anchors.items() if known is not None]
        return f"leads to no published page. {suggestion(page.replace('.html', '.md'), essays)}"
    if anchor and (known := anchors[page]) is not None and anchor not in known:
        return f"names no part of that essay. {suggestion(anchor, known)}"
    return None
