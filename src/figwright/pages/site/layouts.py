"""Rendering a page's data through a Jinja layout."""

import os
import re
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from jinja2 import (
    ChoiceLoader,
    FileSystemBytecodeCache,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateError,
)
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from figwright.pages.expressions.values import plain_text
from figwright.pages.site import svg
from figwright.pages.site.navigation import experiment_of
from figwright.pages.site.record_table import Row, rows
from figwright.pages.site.theme import THEME
from figwright.project.essays import TEMPLATES
from figwright.project.files import CACHE
from figwright.project.problems import Place, bad_input
from figwright.project.records import Records
from figwright.project.runs import FIGURES, Run

# Stands for the way from a page to the site's root. Escaped text cannot hold it.
_ROOT = '="~/'
_BLOCK = re.compile(r"\0(\w+) ([^\0]+)\0")
_INLINE_MATH = re.compile(r"[(“]*<math>.*?</math>[-,.;:!?)”]*", re.DOTALL)


class Layouts:
    def __init__(self, root: Path, records: Records) -> None:
        self._root, self._records = root, records
        with suppress(OSError):
            (compiled := root / CACHE / "layouts").mkdir(parents=True, exist_ok=True)
        theme = FileSystemLoader(THEME)
        own = FileSystemLoader(root / TEMPLATES, encoding="utf-8-sig")
        self._jinja = SandboxedEnvironment(
            loader=ChoiceLoader([own, theme, PrefixLoader({"theme": theme})]),
            bytecode_cache=FileSystemBytecodeCache(str(compiled)) if os.access(compiled, os.W_OK) else None,
            undefined=StrictUndefined,
            autoescape=True,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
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
        except Exception as error:
            if not (place := self._place(error)):
                raise
            message = error.message if isinstance(error, TemplateError) else error
            raise bad_input(
                place, f"this layout cannot be rendered: {type(error).__name__}: {message}"
            ) from None
        html = _INLINE_MATH.sub(_kept_whole, html)
        # An empty corner heads nothing, and a screen reader should not say that it does.
        html = html.replace("<th></th>", "<td></td>")
        return html.replace(_ROOT, '="' + "../" * path.count("/")).encode()

    def _place(self, error: Exception) -> Place | None:
        """The line of the project's own layout that is to blame, or else that of the theme's."""
        frames = traceback.extract_tb(error.__traceback__)
        for folder, base in ((self._root / TEMPLATES, self._root), (THEME, THEME.parent)):
            for frame in reversed(frames):
                if Path(frame.filename).is_relative_to(folder):
                    return Place(Path(frame.filename).relative_to(base).as_posix(), frame.lineno or 1)
        return None

    def _svg(self, run: str, file: str, prefix: str, label: str = "") -> Markup:
        return Markup(
            svg.inline((self._root / FIGURES / run / file).read_text(encoding="utf-8"), prefix, label)
        )

    def _rows(self, run: str, part: str) -> list[Row]:
        return list(rows(run, self._records[Run(run, {}, {})], part))


def _kept_whole(formula: re.Match[str]) -> str:
    """A browser would break the line between a formula and its comma."""
    bare = formula[0].startswith("<") and formula[0].endswith(">")
    return formula[0] if bare else f'<span class="whole">{formula[0]}</span>'


def _with_blocks(html: str, **layouts: Callable[[str], str]) -> Markup:
    """An essay's HTML, with each figure and list of claims drawn by the macro of that name."""
    return Markup(_BLOCK.sub(lambda mark: layouts[mark[1]](mark[2]), html))


def _yaml(value: Any) -> Markup:
    from figwright.pages.site.declaration import as_html

    return Markup(as_html(value))
