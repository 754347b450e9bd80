"""Runs that are no longer declared move into the cache, and come back if they are declared again."""

from contextlib import suppress
from pathlib import Path

from figwright.build.lock import Lock
from figwright.project.files import CACHE, remove_empty_folders
from figwright.project.runs import FIGURES


def prune(root: Path, lock: Lock, declared: set[str]) -> list[str]:
    """With no cache to move them into, they stay."""
    if gone := sorted(lock.entries.keys() - declared):
        with suppress(OSError):
            attic = Lock(_attic(root))
            _move(gone, lock, root / FIGURES, attic, _attic(root))
            attic.save()
    return [run for run in gone if run not in lock.entries]


def restore(root: Path, lock: Lock, declared: set[str]) -> None:
    """What comes back is judged like any other entry, so an old cache can do no harm."""
    if new := declared - lock.entries.keys():
        with suppress(OSError):
            attic = Lock(_attic(root))
            _move(sorted(new & attic.entries.keys()), attic, _attic(root), lock, root / FIGURES)
            attic.save()


def _attic(root: Path) -> Path:
    return root / CACHE / "pruned"


def _move(runs: list[str], lock: Lock, folder: Path, to_lock: Lock, to_folder: Path) -> None:
    for run in runs:
        for entry in lock.entries[run]:
            to_lock.remember(entry)
            for name in entry.outputs:
                if (folder / run / name).is_file():
                    (to_folder / run).mkdir(parents=True, exist_ok=True)
                    (folder / run / name).move(to_folder / run / name)
        lock.forget(run)
        remove_empty_folders(folder / run, folder)
