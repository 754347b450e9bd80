"""The installed version behind an imported name, without importing it."""

import os
from collections.abc import Iterable
from functools import cache, cached_property
lazy from importlib.metadata import packages_distributions

from figwright.project.memo import Memo, installed


class Libraries:
    def __init__(self, memo: Memo) -> None:
        self._memo = memo
        self._version = cache(self._read_version)

    def versions(self, imported: Iterable[str]) -> dict[str, str]:
        return {name: version for name in sorted(imported) if (version := self._version(name))}

    @cached_property
    def _homes(self) -> dict[str, str]:
        """Each library's metadata. Of two with one name, Python finds the first."""
        return {_project_name(home): home for home in reversed(installed())}

    def _read_version(self, name: str) -> str:
        """Empty for a name that no library provides."""
        if home := self._homes.get(name.lower()):
            return _stated_version(home)
        homes = self._memo.recall(("providers", self._homes), self._providers).get(name, [])
        return " ".join(map(_stated_version, homes))

    def _providers(self) -> dict[str, list[str]]:
        """For the libraries that are imported under another name, as scikit-learn is. This is slow."""
        homes = self._homes
        return {
            name: sorted({homes[key] for key in map(_normalised, projects) if key in homes})
            for name, projects in packages_distributions().items()
        }


def _normalised(project: str) -> str:
    return (project or "").lower().replace("-", "_").replace(".", "_")


def _project_name(home: str) -> str:
    return _normalised(os.path.splitext(os.path.basename(home))[0].partition("-")[0])


def _stated_version(home: str) -> str:
    # importlib.metadata would do this, but importing it takes a fifth of a build with nothing to do.
    for path in (os.path.join(home, "METADATA"), os.path.join(home, "PKG-INFO"), home):
        if os.path.isfile(path):
            with open(path, "rb") as lines:
                return next((line[8:].strip().decode() for line in lines if line.startswith(b"Version:")), "")
    return ""
