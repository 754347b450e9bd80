"""Every relative link must lead somewhere, and no file may be taken from outside the project."""

from collections.abc import Iterator
from pathlib import Path

from figwright.pages.markdown.links import Link
from figwright.pages.markdown.script import Style, script_of
from figwright.project.passage import Passage
from figwright.project.problems import Problems, suggestion
from figwright.project.project import Project


def linked_files(root: Path, project: Project, anchors: dict[str, list[str] | None]) -> dict[str, Path]:
    """The files to copy for what is linked. `anchors` has every page, with its anchors if known."""
    files, problems = {}, Problems()
    for page, passage, style in _passages(project):
        for href, line, fields in script_of(passage, style, project.memo)["links"]:
            link = Link(*fields)
            if link.file:
                fault, files[link.target] = _file_fault(link, root), root / link.file
            else:
                fault = _page_fault(link.page or page, link.anchor, anchors)
            if fault:
                problems.add(passage.locate(href, line), f'the link "{href}" {fault}')
    problems.stop_if_any()
    return files


def _passages(project: Project) -> Iterator[tuple[str, Passage, Style]]:
    """Those that may hold a link, each with its page."""
    for name, essay in project.essays.items():
        yield f"{name}.html", essay.body, "essay"
    for id, experiment in project.experiments.items():
        for passage in (experiment.caption, *(claim.says for claim in experiment.claims)):
            if "](" in passage.text:
                yield f"experiments/{id}.html", passage, "caption"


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
