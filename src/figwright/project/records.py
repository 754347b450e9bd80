"""The records of a project's runs, each read once."""

from figwright.project.files import Files
from figwright.project.problems import Place, bad_input
from figwright.project.runs import Run
from figwright.records.record import RECORD, Record, UnreadableRecord


class Records:
    """Records in `fresh`, by the name of their run, stand in for the stored ones."""

    def __init__(self, files: Files, fresh: dict[str, Record] | None = None) -> None:
        self._files = files
        self._read = dict(fresh or {})

    def __getitem__(self, run: Run) -> Record:
        if run.name not in self._read:
            path = run.file(RECORD)
            if (content := self._files.read(path)) is None:
                raise bad_input(Place(path), f'{run.name} has no record yet. Run "figwright build".')
            try:
                self._read[run.name] = Record.from_bytes(content)
            except UnreadableRecord as error:
                raise bad_input(Place(path), str(error)) from None
        return self._read[run.name]
