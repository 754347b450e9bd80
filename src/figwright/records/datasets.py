"""Declared data sets: where their files are found."""

import os
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from figwright.records.values import BadInput

# Set by the engine around `measure`, which is how it learns what a run has read.
provider: ContextVar[Callable[[str], Path]] = ContextVar("provider")


class DataUnavailable(BadInput):
    """A data set is not on this machine and could not be downloaded."""


@dataclass(frozen=True)
class Dataset:
    name: str
    url: str
    sha256: str
    credit: str
    licence: str

    @property
    def file_name(self) -> str:
        return Path(unquote(urlsplit(self.url).path)).name

    def fetch(self) -> Path:
        """Look in the folder named by FIGWRIGHT_DATA, then in the cache, then download."""
        import pooch

        folder = os.environ.get("FIGWRIGHT_DATA")
        if folder and (local := Path(folder, self.file_name)).is_file():
            if (found := pooch.file_hash(local)) != self.sha256:
                raise BadInput(
                    f'{local} is not the data set "{self.name}": its sha256 is {found}, '
                    f"and config.yaml declares {self.sha256}"
                )
            return local
        cache = pooch.os_cache("figwright") / "data" / self.sha256[:16]
        pooch.get_logger().setLevel("WARNING")
        try:
            return Path(pooch.retrieve(self.url, self.sha256, self.file_name, cache))
        except ValueError as error:
            raise BadInput(f'the download of "{self.name}" from {self.url} was refused: {error}') from None
        except OSError as error:
            raise DataUnavailable(
                f'the data set "{self.name}" could not be downloaded from {self.url} '
                f"({type(error).__name__}). Put {self.file_name} in a folder, and name that folder "
                "in the environment variable FIGWRIGHT_DATA."
            ) from None


def data(name: str) -> Path:
    """The path of a data set that config.yaml declares."""
    if (provide := provider.get(None)) is None:
        raise BadInput(f'figwright.data("{name}") works only inside a kind\'s `measure`')
    return provide(name)
