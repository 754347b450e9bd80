"""One side of a diff: its records, and as much of what it declares as can still be read."""

from dataclasses import dataclass, field
from pathlib import Path

from figwright.build.workspace import Workspace
from figwright.project.config import CONFIG_NAMES
from figwright.project.files import Files, Folder
from figwright.project.memo import Memo
from figwright.project.problems import Place, Problems, bad_input
from figwright.project.project import Project, read_project
from figwright.project.runs import FIGURES
from figwright.records.formatting import counted
from figwright.records.record import RECORD, Record, UnreadableRecord
from figwright.review.revision import Revision

_RUNS_NAMED = 3


@dataclass
class Side:
    name: str
    files: Files
    project: Project | None = None
    problems: Problems = field(default_factory=Problems)
    """Why some of its declarations or essays are left out. Its numbers are compared all the same."""
    warnings: list[str] = field(default_factory=list)

    def runs(self) -> set[str]:
        """Found in figures/, and not by the declarations, which this version may no longer understand."""
        runs = set()
        for id in self.files.names(FIGURES):
            for name in self.files.names(f"{FIGURES}/{id}"):
                if name == RECORD:
                    runs.add(id)
                elif RECORD in self.files.names(f"{FIGURES}/{id}/{name}"):
                    runs.add(f"{id}/{name}")
        return runs

    def stored(self, run: str, name: str = RECORD) -> bytes:
        return self.files.read(f"{FIGURES}/{run}/{name}") or b""

    def record(self, run: str, content: bytes) -> Record:
        try:
            return Record.from_bytes(content)
        except UnreadableRecord as error:
            raise bad_input(Place(f"{FIGURES}/{run}/{RECORD}"), f"in {self.name}, {error}") from None

    @property
    def is_project(self) -> bool:
        return any(name in CONFIG_NAMES for name in self.files.names(""))


def committed(revision: Revision, memo: Memo) -> Side:
    side = Side(revision.name, revision)
    if side.is_project:
        with side.problems.gathered():
            side.project = read_project(revision, memo, side.problems)
    return side


def working_tree(root: Path) -> Side:
    side = Side("the working tree", Folder(root))
    with side.problems.gathered():
        workspace = Workspace(root)
        side.project = workspace.project
        side.problems += workspace.problems
        side.warnings += _staleness(workspace)
    return side


def _staleness(workspace: Workspace) -> list[str]:
    unplanned = Problems()
    plan = workspace.planner.plan(workspace.project.experiments.values(), unplanned)
    stale = [f"{work.run.name} ({work.why})" for work in plan if work.why]
    if unplanned or workspace.problems:
        return [f"the working tree's records may be out of date: {[*unplanned, *workspace.problems][0]}"]
    gone = workspace.lock.entries.keys() - {work.run.name for work in plan}
    stale += [f"{run} (no longer declared)" for run in sorted(gone)]
    if not stale:
        return []
    named = ", ".join(stale[:_RUNS_NAMED]) + (" and others" if stale[_RUNS_NAMED:] else "")
    return [
        f"the working tree's records are out of date for {counted(len(stale), 'run')}: {named}. "
        'Run "figwright build" first.'
    ]
