"""Everything that a project declares."""

from collections.abc import Sequence
from typing import NamedTuple

from figwright.project.config import Config, read_config
from figwright.project.essays import Essay, essay_names, read_essay
from figwright.project.experiments import Experiment, read_declarations, read_experiment
from figwright.project.files import Files
from figwright.project.kinds import Kinds
from figwright.project.memo import Memo
from figwright.project.problems import Problems, suggestion


class Project(NamedTuple):
    files: Files
    memo: Memo
    config: Config
    kinds: Kinds
    experiments: dict[str, Experiment]
    essays: dict[str, Essay]

    def select(self, ids: Sequence[str]) -> list[Experiment]:
        problems = Problems()
        for id in ids:
            if id not in self.experiments:
                problems.add(None, f'there is no experiment "{id}". {suggestion(id, self.experiments)}')
        problems.stop_if_any()
        return [self.experiments[id] for id in dict.fromkeys(ids)]


def read_project(files: Files, memo: Memo, problems: Problems, *, drafts: bool = False) -> Project:
    """What could be read. The rest is in `problems`, so that the caller can look for more before it stops."""
    config = read_config(files, memo, problems)
    project = Project(files, memo, config, Kinds(files, memo), {}, {})
    for id, node in read_declarations(files, memo, problems).items():
        with problems.gathered():
            project.experiments[id] = read_experiment(id, node, config, project.kinds)
    for name in essay_names(files):
        with problems.gathered():
            essay = read_essay(files, memo, name)
            if drafts or not essay.draft:
                project.essays[name] = essay
    return project
