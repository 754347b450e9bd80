"""Declared data sets: where their files are found."""

import hashlib
import os
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
lazy from urllib.parse import unquote, urlsplit

lazy import pooch

from figwright.records.values import BadInput

# Set by the engine around a kind's work, which is how it learns what a run has read.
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
        folder = os.environ.get("FIGWRIGHT_DATA")
        if folder and (local := Path(folder, self.file_name)).is_file():
            self._check(local, str(local))
            return local
        return self._download()

    def _check(self, path: Path, origin: str) -> None:
        with path.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()
        if found != self.sha256.lower():
            raise BadInput(
                f'{origin} is not the data set "{self.name}": its sha256 is {found}, and config.yaml '
                f"declares {self.sha256}. The file is incomplete or has changed, or that hash is wrong."
            )

    def _download(self) -> Path:
        def checked_download(url: str, path: str, _: object) -> None:
            pooch.HTTPDownloader()(url, path, None)
            self._check(Path(path), f"the download from {url}")

        cache = pooch.os_cache("figwright") / "data" / self.sha256[:16]
        pooch.get_logger().setLevel("WARNING")
        try:
            return Path(
                pooch.retrieve(self.url, self.sha256, self.file_name, cache, downloader=checked_download)
            )
        except OSError as error:
            raise DataUnavailable(
                f'the data set "{self.name}" could not be downloaded from {self.url}: {_reason(error)}. '
                f"Put {self.file_name} in a folder, and name that folder in the environment "
                "variable FIGWRIGHT_DATA."
            ) from None


def _reason(error: OSError) -> str:
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered {response.status_code}"
    reasons = {
        "ChunkedEncodingError": "the download broke off before its end",
        "ConnectionError": "no connection could be made",
        "ConnectTimeout": "no connection could be made",
        "ReadTimeout": "the server did not answer in time",
    }
    return reasons.get(type(error).__name__, str(error))


def data(name: str) -> Path:
    """The path of a data set that config.yaml declares."""
    if (provide := provider.get(None)) is None:
        raise BadInput(f'figwright.data("{name}") works only inside a kind\'s `measure`')
    return provide(name)
