"""config.yaml: what holds for the whole project."""

import re
from typing import NamedTuple

from figwright.project.fields import Fields
from figwright.project.files import Files, read_text
from figwright.project.memo import Memo
from figwright.project.nodes import read_yaml
from figwright.project.problems import Place, Problems, bad_input
from figwright.records.datasets import Dataset

CONFIG = "config.yaml"
CONFIG_NAMES = (CONFIG, "config.yml")
KEYS = (
    "title",
    "summary",
    "author",
    "language",
    "url",
    "series",
    "seed",
    "datasets",
    "limits",
    "typed_numbers",
)
_DATASET_KEYS = ("url", "sha256", "credit", "licence")


class Config(NamedTuple):
    title: str
    summary: str
    author: str
    language: str
    url: str
    series: dict[str, str]
    """What each series is about, in the order of the index."""
    seed: int
    datasets: dict[str, Dataset]
    time_limit: float
    most_runs: int
    typed_numbers: str


def find_config(files: Files) -> tuple[str, str]:
    """Its name and its text."""
    for name in CONFIG_NAMES:
        if (text := read_text(files, name)) is not None:
            return name, text
    raise bad_input(
        Place(CONFIG), "there is no such file, so this is not a project. Name the project's folder with -C."
    )


def read_config(files: Files, memo: Memo, problems: Problems) -> Config:
    name, text = find_config(files)
    fields = Fields(read_yaml(text, name, memo, problems), name, KEYS, problems)
    fields.require("title")
    limits = fields.mapping("limits", ("seconds", "runs"))
    series, datasets = fields.mapping("series"), fields.mapping("datasets")
    if (url := fields.text("url")) and not url.startswith(("https://", "http://")):
        fields.refuse("url", "the site's address, from https:// on")
    return Config(
        title=fields.text("title"),
        summary=fields.text("summary"),
        author=fields.text("author"),
        language=fields.text("language", "en"),
        url=url and url.rstrip("/") + "/",
        series={name: series.text(name) for name in series.nodes},
        seed=fields.whole_number("seed", 0),
        datasets={name: _dataset(name, datasets.mapping(name, _DATASET_KEYS)) for name in datasets.nodes},
        time_limit=limits.positive_number("seconds", 900),
        most_runs=limits.whole_number("runs", 200),
        typed_numbers=fields.choice("typed_numbers", ("warn", "error", "allow")),
    )


def _dataset(name: str, fields: Fields) -> Dataset:
    fields.require(*_DATASET_KEYS)
    url, sha256, credit, licence = map(fields.text, _DATASET_KEYS)
    if sha256 and not re.fullmatch("[0-9a-fA-F]{64}", sha256):
        fields.refuse("sha256", "64 hexadecimal digits")
    return Dataset(name, url, sha256.lower(), credit, licence)
