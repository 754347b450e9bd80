"""figures.lock: what each run was made from. An entry is one line, so that a union merge cannot mix two."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from figwright.project.files import Folder, replace_files
from figwright.project.problems import Place, bad_input
from figwright.project.runs import FIGURES

LOCK = "figures.lock"
FORMAT = 1
# Pruning moves the files that an entry names, so no name may lead out of figures/.
_RUN = re.compile(r"[a-z][a-z0-9_]*(/[a-z0-9_][a-z0-9_.,=+-]*)?")
_OUTPUT = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")


@dataclass(frozen=True)
class Step:
    code: str
    libraries: dict[str, str] = field(default_factory=dict)
    inputs: dict[str, str] = field(default_factory=dict)
    """Files that the declaration or the code names."""
    opened: dict[str, str] = field(default_factory=dict)
    """Files that the step was seen to read, and folders that it listed."""
    datasets: dict[str, str] = field(default_factory=dict)
    written: list[str] = field(default_factory=list)
    """Files that the step itself writes, which are not its inputs even if it names them."""

    def fields(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if value}


@dataclass(frozen=True)
class Entry:
    run: str
    kind: str
    seed: int
    settings: str
    measure: Step
    draw: Step | None
    outputs: dict[str, str]

    def line(self) -> str:
        steps = {"measure": self.measure.fields(), "draw": self.draw and self.draw.fields()}
        return json.dumps(vars(self) | steps | {"outputs": dict(sorted(self.outputs.items()))})


class Lock:
    def __init__(self, folder: Path) -> None:
        self._path = folder / LOCK
        self.entries: dict[str, list[Entry]] = {}
        for line in self._stored().splitlines():
            if line and (entry := _entry(line)):
                self.entries.setdefault(entry.run, []).append(entry)

    def _stored(self) -> bytes:
        return Folder(self._path.parent).read(LOCK) or b""

    def outputs(self) -> dict[str, dict[str, str]]:
        """The digests of each run's files, once its entry is chosen."""
        return {run: entries[0].outputs for run, entries in self.entries.items()}

    def choose(self, entry: Entry) -> None:
        """Drop the run's other entries, such as a merge leaves."""
        self.entries[entry.run] = [entry]

    def remember(self, entry: Entry) -> None:
        """Append at once, so that a killed build loses nothing that it finished. `save` tidies up."""
        self.entries[entry.run] = [entry]
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("ab") as file:
            file.write(f"\n{entry.line()}\n".encode())

    def forget(self, run: str) -> None:
        del self.entries[run]

    def save(self) -> None:
        lines = [entry.line() for run in sorted(self.entries) for entry in self.entries[run]]
        content = ("\n\n".join([json.dumps({"format": FORMAT}), *lines]) + "\n").encode()
        if (stored := self._stored()) != content and (stored or lines):
            replace_files({self._path: content})


def _entry(line: bytes) -> Entry | None:
    """None for a line that is not a sound entry. At worst a run is measured again."""
    try:
        fields = json.loads(line)
        if fields.get("format", FORMAT) > FORMAT:
            raise bad_input(
                Place(f"{FIGURES}/{LOCK}"),
                f"the lock has the newer format {fields['format']}, and this figwright reads {FORMAT}. "
                "Upgrade figwright.",
            )
        steps = {"measure": Step(**fields["measure"]), "draw": fields["draw"] and Step(**fields["draw"])}
        entry = Entry(**fields | steps)
        return (
            entry if _RUN.fullmatch(entry.run) and all(map(_OUTPUT.fullmatch, entry.outputs.keys())) else None
        )
    except ValueError, TypeError, KeyError, AttributeError:
        return None
