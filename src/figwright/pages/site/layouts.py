"""Rendering a page's data through a Jinja layout."""

import re
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any

from jinja2 import FunctionLoader, StrictUndefined, TemplateError, TemplateNotFound
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from figwright.pages.expressions.values import plain_text
from figwright.pages.site import svg
from figwright.pages.site.record_table import Row, rows
from figwright.pages.site.theme import LAYOUT_SUFFIXES, THEME
from figwright.project.essays import TEMPLATES
from figwright.project.files import Folder, read_text
from figwright.project.memo import Memo
from figwright.project.problems import Failure, Place, bad_input
from figwright.project.records import Records
from figwright.project.runs import FIGURES, Run, experiment_of
lazy from figwright.pages.site.declaration import as_html

# Stands for the way from a page to the site's root. Escaped text cannot hold it.
_ROOT = '="~/'
_BLOCK = re.compile(r"\0(\w+) ([^\0]+)\0")
_INLINE_MATH = re.compile(r"[(“]*<math>.*?</math>[-,.;:!?)”]*", re.DOTALL)


class _Jinja(SandboxedEnvironment):
    """Jinja's own cache goes by a layout's text alone, so it would outlive a change to our options."""

    memo: Memo

    def compile(self, source: str, name: str, filename: str) -> CodeType:  # type: ignore[override]
        return self.memo.recall(
            ("layout", source, name, filename), partial(super().compile, source, name, filename)
        )


class Layouts:
    """They can include only each other, since a page's key covers no other file of templates/."""

    def __init__(self, root: Path, files: dict[str, Path], records: Records, memo: Memo) -> None:
        self._root, self._files, self._records = root, files, records
        self._jinja = _Jinja(
            loader=FunctionLoader(self._source),
            undefined=StrictUndefined,
            autoescape=True,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._jinja.memo = memo
        self._jinja.globals |= {"svg": self._svg, "rows": self._rows}
        self._jinja.filters |= {
            "blocks": _with_blocks,
            "yaml": _yaml,
            "plain": plain_text,
            "experiment_of": experiment_of,
        }

    def render(self, layout: str, path: str, data: dict[str, Any]) -> bytes:
        try:
            html = self._jinja.get_template(layout).render(data, path=path)
        except Failure:
            raise
        except Exception as error:
            if not (place := _place_to_blame(error)):
                raise
            raise bad_input(place, f"this layout cannot be rendered: {_explained(error)}") from None
        html = _INLINE_MATH.sub(_kept_whole, html)
        # An empty corner heads nothing, and a screen reader should not say that it does.
        html = html.replace("<th></th>", "<td></td>")
        return html.replace(_ROOT, '="' + "../" * path.count("/")).encode()

    def _source(self, name: str) -> tuple[str, str, None] | None:
        """A layout's text, and its name in tracebacks."""
        if name in self._files and not name.startswith("theme/"):
            files, path = Folder(self._root), f"{TEMPLATES}/{name}"
        else:
            files, path = Folder(THEME.parent), f"theme/{name.removeprefix('theme/')}"
            if path not in self._files:
                return None
        return read_text(files, path) or "", path, None

    def _svg(self, run: str, file: str, prefix: str, label: str = "") -> Markup:
        return Markup(svg.inline((self._root / FIGURES / run / file).read_text(), prefix, label))

    def _rows(self, run: str, part: str) -> list[Row]:
        return list(rows(run, self._records[Run(run, {}, {})], part))


def _place_to_blame(error: Exception) -> Place | None:
    """The innermost line of the project's own layouts, or else of the theme's."""
    frames = traceback.extract_tb(error.__traceback__)
    for folder in (f"{TEMPLATES}/", "theme/"):
        for frame in reversed(frames):
            if frame.filename.startswith(folder):
                return Place(frame.filename, frame.lineno or 1)
    return None


def _explained(error: Exception) -> str:
    if isinstance(error, TemplateNotFound):
        return f'there is no layout "{error.name}". The name of one ends in {" or ".join(LAYOUT_SUFFIXES)}.'
    return f"{type(error).__name__}: {error.message if isinstance(error, TemplateError) else error}"


def _kept_whole(formula: re.Match[str]) -> str:
    """A browser would break the line between a formula and its comma."""
    bare = formula[0].startswith("<") and formula[0].endswith(">")
    return formula[0] if bare else f'<span class="whole">{formula[0]}</span>'


def _with_blocks(html: str, **layouts: Callable[[str], str]) -> Markup:
    """An essay's HTML, with each figure and list of claims drawn by the macro of that name."""
    return Markup(_BLOCK.sub(lambda mark: layouts[mark[1]](mark[2]), html))


def _yaml(value: Any) -> Markup:
    return Markup(as_html(value))
