"""What can be found wrong with captions, claims and essays before anything is measured."""

from functools import partial

from figwright.pages.filling.bibliography import references
from figwright.pages.markdown.script import Script, Style, script_of
from figwright.project.essays import Essay
from figwright.project.experiments import Experiment
from figwright.project.passage import Passage
from figwright.project.problems import Problems, bad_input, suggestion
from figwright.project.project import Project
lazy from figwright.pages.expressions.evaluation import parse
lazy from figwright.pages.expressions.values import ExpressionError
lazy from figwright.pages.filling.prose import FUNCTIONS


def passages_of(experiment: Experiment) -> list[tuple[Passage, Style]]:
    captions = [experiment.caption, *(claim.says for claim in experiment.claims)]
    return [(experiment.title, "title"), *((passage, "caption") for passage in captions)]


def proofread(
    project: Project, experiments: list[Experiment], essays: list[Essay], problems: Problems
) -> Problems:
    """Errors go to `problems`. Warnings are returned."""
    warnings = Problems()
    typed = {"error": problems, "warn": warnings, "allow": Problems()}[project.config.typed_numbers]
    # If a declaration could not be read, the essays are not to blame for naming it.
    all_read = not problems
    for experiment in experiments:
        for passage, style in passages_of(experiment):
            with problems.gathered():
                script = script_of(passage, style, project.memo)
                if passage is experiment.caption:
                    _report_typed_numbers(script, passage, typed, can_quote=False)
        for claim in experiment.claims:
            with problems.gathered():
                project.memo.recall(("check", claim.check.text), partial(_check_syntax, claim.check))
    for essay in essays:
        with problems.gathered():
            script = script_of(essay.body, "essay", project.memo)
            _report_typed_numbers(script, essay.body, typed, can_quote=True)
            if all_read:
                _check_names(script, essay, project, problems)
    with problems.gathered():
        references(project)
    return Problems(dict.fromkeys(warnings))


def _check_syntax(check: Passage) -> bool:
    try:
        return bool(parse(check.text))
    except ExpressionError as error:
        hint = '. A check needs no "{{ }}".' if check.text.startswith("{{") else ""
        raise bad_input(check.place, f"in {check.text}: {error}{hint}") from None


def _check_names(script: Script, essay: Essay, project: Project, problems: Problems) -> None:
    functions = project.memo.recall(("functions",), lambda: list(FUNCTIONS))
    known = {*project.experiments, *script["bound"], *functions}
    for gap in script["gaps"]:
        for name in gap["names"]:
            if name not in known:
                hint = suggestion(name, [*project.experiments, *script["bound"]])
                message = f'there is no experiment "{name}". {hint}'
                problems.add(essay.body.locate(gap["written"], gap["line"]), message)
    for other in essay.read_first:
        if other.text not in project.essays:
            problems.add(
                other.place, f'there is no essay "{other.text}". {suggestion(other.text, project.essays)}'
            )


def _report_typed_numbers(script: Script, passage: Passage, report: Problems, *, can_quote: bool) -> None:
    for number, line in script["typed"]:
        or_quote = f', or write {{{{ quoted("{number}", "source") }}}}' if can_quote else ""
        message = f"{number} is typed, so nothing keeps it true. Compute it{or_quote}."
        report.add(passage.locate(number, line), message)
