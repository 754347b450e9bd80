"""Every built-in kind gives a sound result or a clear refusal, whatever valid settings it is given.

FIGWRIGHT_DRAWS=100 makes the search longer: that many random settings a kind, and a tenth as many an edge.
"""

import json
import math
import os
import re
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from measuring import converted, drawing
from pydantic import ValidationError
from random_settings import takes_a_target, valid_settings

from figwright import BadInput
from figwright.charts.export import render
from figwright.numerics.streams import stream
from figwright.pages.expressions.values import plain_text
from figwright.pages.filling.captions import Captioner
from figwright.project.files import Folder
from figwright.project.kinds import Kinds
from figwright.project.memo import Memo
from figwright.project.problems import Problems
from figwright.project.project import read_project
from figwright.project.records import Records
from figwright.records import datasets
from figwright.records.conversion import with_arrays
from figwright.records.record import WIDTHS, Record, named_values

pytestmark = pytest.mark.filterwarnings("error")

DRAWS = int(os.environ.get("FIGWRIGHT_DRAWS", 1))
MEMO = Memo()
KINDS = {
    name: import_module(f"figwright.kinds.{name}")
    for name in Kinds(Folder(Path(__file__).parent), MEMO).names()
}
TENSOR_KINDS = [name for name, kind in KINDS.items() if takes_a_target(kind.Settings)]
TENSOR = np.random.default_rng(0).standard_normal((4, 3, 3))
NOT_A_NUMBER = re.compile(r"\b(nan|NaN|inf|None|null)\b|∞")
ONE_OF_MANY = re.compile(
    r"(?<![\w.,])(?<!\+ )1 (starts|sweeps|fits|runs|loops|paths|problems|rounds|lags|terms|columns|formats"
    r"|tensors|entries|dimensions|parameters|stretches|singular values|are|have)\b"
)


def entries(values):
    return {"family": "entries", "values": values.tolist()}


EDGES = {
    "zero": entries(np.zeros((2, 2, 2))),
    "ones": entries(np.ones((2, 2, 2))),
    "one cell": entries(np.ones((1, 1))),
    "a mode of length 1": {"family": "planted", "shape": [3, 1, 2], "rank": 1},
    "rank above the lengths": {"family": "planted", "shape": [2, 2, 2], "rank": 5},
    "huge": entries(1e30 * TENSOR[:2, :2, :2]),
    "tiny": entries(1e-30 * TENSOR[:2, :2, :2]),
    "too small to square": entries(1e-170 * TENSOR[:2, :2, :2]),
    "missing cells": {"family": "file", "path": "holed.npy"},
}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """A project's folder, in which each file is also a data set of the same name."""
    monkeypatch.chdir(tmp_path)
    Path("experiments").mkdir()
    Path("config.yaml").write_text("title: Edges")
    np.save("whole.npy", TENSOR)
    np.save("holed.npy", np.where(TENSOR > 1, np.nan, TENSOR))
    token = datasets.provider.set(Path)
    yield
    datasets.provider.reset(token)


def recorded(name, declared):
    made, filled = converted(name, declared), KINDS[name].Settings(**declared).model_dump(mode="json")
    return Record.from_bytes(Record(name, 0, filled, made.results, made.tolerances).to_bytes())


def caption_of(record):
    Path("experiments/only.yaml").write_text(f"only: {{kind: {record.kind}}}")
    problems = Problems()
    project = read_project(Folder(Path.cwd()), MEMO, problems)
    experiment = project.experiments["only"]
    records = Records(project.files, {"only": record})
    caption = Captioner(experiment, experiment.runs[0], records, MEMO, problems).caption()
    assert not problems, problems[0].message
    return plain_text(caption)


def is_finite(value):
    if isinstance(value, list):
        return all(map(is_finite, value))
    return not isinstance(value, float) or math.isfinite(value)


def assert_sound(record, widths):
    assert not [name for name, value in named_values(record.results) if not is_finite(value)]
    caption = caption_of(record)
    assert not NOT_A_NUMBER.search(caption)
    assert not ONE_OF_MANY.search(caption)
    for width in widths:
        svg = render(drawing(record.kind, with_arrays(record.results), record.settings), width)
        assert "</text>" in svg
        assert not NOT_A_NUMBER.search(re.sub('base64,[^"]*', "", svg))
        assert not ONE_OF_MANY.search(svg)


def sound_draws(name, label, wanted, **how):
    """How many were sound. A refusal is drawn again, so that a fussy kind is tried as often as any."""
    sound = 0
    for draw in range(wanted * (4 if how else 40)):
        rng = stream(np.random.default_rng(0), name, label, draw)
        declared = valid_settings(KINDS[name].Settings, rng, **how)
        print(json.dumps(declared))  # The last of these, in a failure's output, is what failed.
        try:
            record = recorded(name, declared)
        except BadInput as refusal:
            assert len(str(refusal).split()) >= 5, "a refusal says what is wrong"
        else:
            assert_sound(record, WIDTHS.values() if DRAWS > 1 else [min(WIDTHS.values())])
            if (sound := sound + 1) == wanted:
                break
    return sound


@pytest.mark.parametrize("name", KINDS)
def test_the_kind_alone_is_an_experiment_with_the_results_that_it_lists(name):
    record = recorded(name, {})
    assert_sound(record, WIDTHS.values())
    listed = re.findall(r"^(\w+):", KINDS[name].__doc__.partition("Results:")[2], re.MULTILINE)
    groups = [record.results, *(value for value in record.results.values() if isinstance(value, dict))]
    optional = re.findall(r"^(\w+): with `", KINDS[name].__doc__, re.MULTILINE)
    assert set(listed) - set(optional) <= {key for group in groups for key in group}


@pytest.mark.parametrize("name", KINDS)
def test_the_least_settings(name):
    sound_draws(name, "least", -(-DRAWS // 10), least=True)


@pytest.mark.parametrize("name", KINDS)
def test_random_settings(name):
    assert sound_draws(name, "random", DRAWS) == DRAWS


@pytest.mark.parametrize("case", ["at", "colour", "$file"])
def test_a_name_that_would_break_a_record_or_a_caption_is_refused(case):
    with pytest.raises(ValidationError, match="cannot"):
        KINDS["swamp_run"].Settings(cases={case: {}})


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("name", TENSOR_KINDS)
def test_awkward_targets(name, edge):
    sound_draws(name, edge, -(-DRAWS // 10), target=EDGES[edge])
