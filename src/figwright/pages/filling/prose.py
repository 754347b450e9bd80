"""An essay's text with its values in place, and the functions that essays call."""

import re
from html import escape
from typing import Any

from figwright.pages.expressions.record_view import View
from figwright.pages.expressions.sandbox import sandbox
from figwright.pages.expressions.values import Attached, ExpressionError, Html, as_html, as_text
from figwright.pages.filling.bibliography import Reference
from figwright.pages.filling.filler import Filler, lookup_among
from figwright.pages.filling.tables import table
from figwright.pages.markdown.script import Script, script_of
from figwright.project.essays import Essay
from figwright.project.problems import Problems, suggestion
from figwright.project.project import Project
from figwright.project.records import Records
from figwright.project.runs import experiment_of

_METHODS = ("figure", "ref", "claims", "equation", "quoted", "_cite")
FUNCTIONS = (*_METHODS, "table", "audio", "claim", "colour", *sandbox.globals)
_REFERENCE_MARK = re.compile(r"\0ref (\S+)\0")


class Prose:
    """`html` holds a mark, such as NUL figure 0 NUL, for each block that the layout is to draw."""

    def __init__(
        self,
        essay: Essay,
        project: Project,
        records: Records,
        references: dict[str, Reference],
        problems: Problems,
        script: Script | None = None,
    ) -> None:
        self.essay, self.references, self.problems = essay, references, problems
        self.figures: list[str] = []
        self.cited: list[str] = []
        self.script = script or script_of(essay.body, "essay", project.memo)

        def experiment(id: str) -> View:
            return View.of(project.experiments[id], project.experiments[id].runs[0], records)

        functions = {name: getattr(self, name) for name in _METHODS} | {"table": table, "audio": audio}
        lookup = lookup_among(project.experiments, experiment, functions, "there is no experiment")
        filler = Filler(self.script, essay.body, lookup, problems)
        self.html = _REFERENCE_MARK.sub(self._figure_link, filler.fill())
        self.verdicts = filler.verdicts

    def figure(self, view: Any) -> Html:
        self.figures.append(_run_of(view, "figure"))
        return Html(f"\0figure {len(self.figures) - 1}\0")

    def ref(self, view: Any) -> Html:
        return Html(f"\0ref {_run_of(view, 'ref')}\0")

    def claims(self, view: Any) -> Html:
        return Html(f"\0claims {experiment_of(_run_of(view, 'claims'))}\0")

    def equation(self, label: str) -> Html:
        labels = re.findall(r'id="equation-([^"]*)"', "".join(self.script["pieces"]))
        if escape(label) not in labels:
            raise ExpressionError(f'no equation here has the label "{label}". {suggestion(label, labels)}')
        return Html(f'<a href="#equation-{escape(label)}">({labels.index(escape(label)) + 1})</a>')

    def quoted(self, figure: Any, key: str) -> Html:
        """A figure that was measured elsewhere, marked with its source."""
        number, reference = self._number(key), self.references[key]
        source = escape(f"Quoted from {reference['authors'] or reference['title']} [{number}]")
        text = figure if isinstance(figure, str) else as_text(figure)
        return Html(
            f'<a class="value quoted" href="#reference-{number}" data-source="{source}">{escape(text)}</a>'
        )

    def _cite(self, written: str) -> Html:
        links = []
        for key, locator in re.findall(r"@([^\s,;]+)([^;@]*)", written):
            number, title = self._number(key), escape(self.references[key]["title"])
            links.append(
                f'<a href="#reference-{number}" title="{title}">{number}</a>{escape(locator.rstrip(", "))}'
            )
        return Html(f'<span class="citation">[{", ".join(links)}]</span>')

    def _number(self, key: str) -> int:
        if key not in self.references:
            raise ExpressionError(
                f'no .bib file in templates/ has the key "{key}". {suggestion(key, self.references)}'
            )
        if key not in self.cited:
            self.cited.append(key)
        return self.cited.index(key) + 1

    def _figure_link(self, mark: re.Match[str]) -> str:
        id = experiment_of(mark[1])
        ids = [*map(experiment_of, self.figures)]
        if id not in ids:
            message = f"ref({id}) has no figure to refer to. Put {{{{ figure({id}) }}}} in this essay."
            self.problems.add(self.essay.body.locate(f"ref({id}"), message)
            return ""
        number = 1 + (self.figures.index(mark[1]) if mark[1] in self.figures else ids.index(id))
        return f'<a class="figure-link" href="#figure-{number}">Fig. {number}</a>'


def audio(sound: Any, label: Any = "") -> Html:
    if not isinstance(sound, Attached):
        raise ExpressionError("audio() takes a result that is an attachment")
    name = escape(as_text(label) or sound.file)
    player = f'<audio controls preload="none" src="{sound.href}" aria-label="{name}"></audio>'
    return Html(f'<div class="audio"><span>{as_html(label)}</span>{player}</div>\n')


def _run_of(view: Any, function: str) -> str:
    if not isinstance(view, View):
        raise ExpressionError(f"{function}() takes an experiment's id, without quotes")
    return view.run.name
