"""The sentences that read differently because of a number.

One text is filled from the old records and from the new. Whatever differs is then a number's doing,
however the prose was edited meanwhile.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property, partial
from typing import Any

from figwright.pages.filling.bibliography import Reference, references
from figwright.pages.filling.captions import Captioner
from figwright.pages.filling.filler import UNFILLED, Filler
from figwright.pages.filling.prose import Prose
from figwright.pages.markdown.script import Script, Style, script_of
from figwright.pages.proofreading import passages_of
from figwright.project.essays import Essay
from figwright.project.experiments import Experiment
from figwright.project.passage import Passage
from figwright.project.problems import Failure, Problems
from figwright.project.project import Project
from figwright.project.records import Records
from figwright.project.runs import Run, experiment_of
from figwright.records.record import Record
from figwright.review.reading import for_reading, sentences_of
from figwright.review.report import Rewording


@dataclass
class _Numbers:
    """One side's records, and the declarations that say which run is which."""

    project: Project
    records: Records
    sources: list[Project]
    scripts: dict[tuple[str, Style], Script] = field(default_factory=dict)

    def script(self, passage: Passage, style: Style) -> Script:
        if (key := (passage.text, style)) not in self.scripts:
            self.scripts[key] = for_reading(script_of(passage, style, self.project.memo))
        return self.scripts[key]

    @cached_property
    def references(self) -> dict[str, Reference]:
        found: dict[str, Reference] = {}
        for project in self.sources:
            with Problems().gathered():
                found |= references(project)
        return found

    def essay(self, essay: Essay) -> str:
        script = self.script(essay.body, "essay")
        return Prose(essay, self.project, self.records, self.references, Problems(), script).html

    def said_of(self, run: Run, text: tuple[Passage, Style]) -> str:
        (passage, style), memo, ignored = text, self.project.memo, Problems()
        lookup = Captioner(self.project.experiments[run.id], run, self.records, memo, ignored).lookup
        return Filler(self.script(passage, style), passage, lookup, ignored).fill()


def moved_sentences(
    old: Project, new: Project, rewritten: dict[str, tuple[Record, Record]], added: dict[str, Record]
) -> list[Rewording]:
    # What only one side has is lent to the other, so that it reads the same on both.
    before = _Numbers(
        old._replace(experiments=new.experiments | old.experiments),
        Records(old.files, added | {run: pair[0] for run, pair in rewritten.items()}),
        [old, new],
    )
    after = _Numbers(new, Records(new.files, {run: pair[1] for run, pair in rewritten.items()}), [old, new])
    ids, found = {experiment_of(run) for run in rewritten}, []
    for id in sorted(ids & new.experiments.keys()):
        found += _in_captions(before.project.experiments[id], new.experiments[id], before, after, rewritten)
    for name, essay in new.essays.items():
        if ids.intersection(re.findall(r"\w+", essay.body.text)):
            earlier = old.essays.get(name)
            texts = [essay] if earlier and earlier.body.text == essay.body.text else [earlier, essay]
            found += _moved(essay.body.place.file, "sentence", texts, before.essay, after.essay)
    return found


def _in_captions(
    old: Experiment, new: Experiment, before: _Numbers, after: _Numbers, rewritten: dict[str, Any]
) -> list[Rewording]:
    old_runs, old_texts = {run.name: run for run in old.runs}, passages_of(old)
    found: dict[tuple[str, str], Rewording] = {}
    for index, text in enumerate(passages_of(new)):
        if "{" not in (words := text[0].text):
            continue
        unedited = any(passage.text == words for passage, _ in old_texts)
        texts = [text] if unedited else [old_texts[index] if index < len(old_texts) else None, text]
        what = ("title", "caption", "claim")[min(index, 2)]
        for run in new.runs:
            # Only at() can reach into another run.
            if run.name in old_runs and (run.name in rewritten or re.search(r"\bat\b", words)):
                label = f"{what} of {run.name}" if run.varied else what
                fills = partial(before.said_of, old_runs[run.name]), partial(after.said_of, run)
                for each in _moved(new.id, label, texts, *fills):
                    found.setdefault((each.old, each.new), each)
    return list(found.values())


def _moved(
    subject: str, label: str, texts: list[Any], before: Callable[[Any], str], after: Callable[[Any], str]
) -> list[Rewording]:
    """`texts` is the text, or its old and new versions if it was edited. The old one may be None."""
    current = _sentences(after, texts[-1])
    pairs = list(_differences(_sentences(before, texts[-1]), current))
    if len(texts) == 1:
        return [Rewording(subject, label, *pair) for pair in pairs]
    # The old text still tells where the new one names results that the old records lack.
    as_published = list(_differences(_sentences(before, texts[0]), _sentences(after, texts[0])))
    pairs += [pair for pair in as_published if pair[1] in current and pair not in pairs]
    edited = f"{label} (edited too: the new wording, with the old and the new numbers)"
    return [Rewording(subject, label if pair in as_published else edited, *pair) for pair in pairs]


def _sentences(fill: Callable[[Any], str], text: Any) -> list[str]:
    try:
        return sentences_of(fill(text)) if text else []
    except Failure:
        return [UNFILLED]


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    """Sentence by sentence. An `if` or a `for` may also have made some come or go."""
    stretches = [(old, new)]
    if len(old) != len(new):
        edits = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        stretches = [(old[a:b], new[c:d]) for _, a, b, c, d in edits]
    for before, after in stretches:
        if len(before) != len(after):
            before, after = [" ".join(before)], [" ".join(after)]
        for pair in zip(before, after, strict=True):
            if pair[0] != pair[1] and UNFILLED not in pair[0] + pair[1]:
                yield pair
