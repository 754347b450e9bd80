"""What a comparison found, arranged once for every format."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from figwright.project.runs import MISSING, experiment_of
from figwright.records.formatting import counted
from figwright.records.record import Record, encoded
from figwright.review.changes import RunChanges, compare_records
from figwright.review.wording import Row, rows_of


class Rewording(NamedTuple):
    """A sentence or a claim, before and after. A side on which it does not exist is empty."""

    subject: str
    """An experiment's id, or an essay's file."""
    label: str
    old: str
    new: str

    def marked(self) -> tuple[list[tuple[str, bool]], list[tuple[str, bool]]]:
        """Each side in pieces, with whether the piece differs."""
        old, new = (re.findall(r"\S+|\s+", text) for text in (self.old, self.new))
        edits = SequenceMatcher(None, old, new).get_opcodes()
        return (
            [("".join(old[a:b]), tag != "equal") for tag, a, b, _, _ in edits if a < b],
            [("".join(new[a:b]), tag != "equal") for tag, _, _, a, b in edits if a < b],
        )


@dataclass
class Section:
    """All that there is to say of one experiment or essay."""

    title: str
    fates: dict[str, str] = field(default_factory=dict)
    """The runs that were "added" or "removed"."""
    tables: dict[str, list[Row]] = field(default_factory=dict)
    """By run."""
    rewordings: list[Rewording] = field(default_factory=list)


@dataclass
class Report:
    changed: list[RunChanges] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    rewordings: list[Rewording] = field(default_factory=list)
    steady_runs: int = 0
    warnings: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.changed or self.added or self.removed or self.rewordings)

    def compare(self, run: str, old: Record, new: Record) -> None:
        if changes := compare_records(run, old, new):
            self.changed.append(changes)
        else:
            self.steady_runs += 1

    def sections(self) -> list[Section]:
        """Experiments by id, then essays."""
        sections: dict[str, Section] = {}

        def section(title: str) -> Section:
            return sections.setdefault(title, Section(title))

        for fate, runs in (("added", self.added), ("removed", self.removed)):
            for run in runs:
                section(experiment_of(run)).fates[run] = fate
        for changes in self.changed:
            section(experiment_of(changes.run)).tables[changes.run] = rows_of(changes)
        for rewording in self.rewordings:
            section(rewording.subject).rewordings.append(rewording)
        return sorted(sections.values(), key=lambda each: ("/" in each.title, each.title))

    def closing_line(self) -> str:
        values = sum(len(changes.moves) for changes in self.changed)
        runs = counted(sum(bool(changes.moves) for changes in self.changed), "run")
        moved = f"{counted(values, 'value')} moved in {runs}" if values else "No value moved"
        steady = counted(self.steady_runs, "whole run" if self.changed else "run")
        if self.changed:
            steady = f"{counted(sum(changes.steady for changes in self.changed), 'value')} and {steady}"
        return f"{moved}; {steady} stayed within tolerance."

    def as_json(self) -> dict[str, Any]:
        """A series is given whole. A side on which a name does not exist is null."""
        changed = [
            {"run": changes.run, "name": name, "old": _plain(old), "new": _plain(new)}
            for changes in self.changed
            for name, old, new in changes.settings + [move.value for move in changes.moves]
        ]
        return {"changed": changed, "added": self.added, "removed": self.removed}


def _plain(value: Any) -> Any:
    return None if value is MISSING else encoded(value)
