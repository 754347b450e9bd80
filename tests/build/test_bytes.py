"""The same inputs give the same bytes."""

import json
import math

from projects import DECAY, Project

EXPERIMENTS = """
    halves: {kind: decay, vary: {steps: [10, 20]}}
    plane: {kind: hyperdeterminant_plane}
    dice: {kind: dice, seed: 3}
"""
DICE = "{'own': rng.random(), 'legacy': numpy.random.rand(), 'set': list({'a', 'b', 'c', 'd'})}"


def test_two_builds_from_nothing_are_equal_in_any_folder_on_any_number_of_workers(tmp_path):
    snapshots = []
    for folder, jobs in (("one", "1"), ("deeper/twö", "2")):
        project = Project(tmp_path / folder)
        project.write("experiments/kinds/decay.py", DECAY)
        project.kind("dice", DICE, "import numpy")
        project.declare(EXPERIMENTS)
        project.essay("{{ figure(halves) }}\n\n{{ figure(plane) }}\n\nA die shows {{ dice.own }}.")
        project.write("matplotlibrc", f"lines.linewidth: {jobs}0")
        assert project.shell("build", "--jobs", jobs, LC_ALL="C").status == 0
        snapshots.append(project.snapshot("figures", "site"))
    assert snapshots[0] == snapshots[1]


def test_randomness_depends_on_the_seed_alone(project):
    project.kind("dice", DICE, "import numpy")
    project.declare("a: {kind: dice}\nb: {kind: dice, seed: 1}\nc: {kind: dice, seed: 0}")
    project.build()
    assert project.results("a") == project.results("c") != project.results("b")


def test_warnings_and_prints_reach_the_terminal_and_nothing_else(project):
    project.kind(
        "loud",
        "{'k': 1, 'said': [print('/home/someone/a'), warnings.warn('/home/someone/b')]}",
        "import warnings",
    )
    project.declare("a: {kind: loud}")
    answer = project.shell("build", "--json")
    assert answer.json == {"measured": ["a"], "drawn": []}
    assert "/home/someone/a" in answer.err and "/home/someone/b" in answer.err
    for content in project.snapshot("figures", "site").values():
        assert b"someone" not in content and str(project.root).encode() not in content


def test_a_record_is_strict_json_with_a_line_for_each_scalar_and_series(project):
    returns = """{
        'third': 1 / 3, 'huge': 20 ** 20, 'odd': [math.nan, -math.inf, 'NaN', None], 'flag': numpy.True_,
        'series': figwright.within(numpy.array([1, 2]), abs=1), 'case': {'floor': figwright.noise(3e-16)}}"""
    project.kind("mixed", returns, "import math, numpy")
    project.declare("a: {kind: mixed}")
    project.build()
    text = project.read("figures/a/results.json")
    assert json.loads(text, parse_constant=lambda word: math.sqrt(-1)) == {
        "format": 1,
        "kind": "mixed",
        "seed": 0,
        "settings": {},
        "results": {
            "third": 0.3333333333,
            "huge": 104857600000000000000000000,
            "odd": [{"$float": "nan"}, {"$float": "-inf"}, "NaN", None],
            "flag": True,
            "series": [1, 2],
            "case": {"floor": 3e-16},
        },
        "tolerances": {"series": {"abs": 1.0}, "case.floor": {"noise": True}},
    }
    assert '    "series": [1, 2],\n' in text


def test_an_attachment_is_stored_published_and_watched(project):
    project.kind("sound", "{'voice': figwright.attachment('voice.wav', b'RIFF')}")
    project.declare("a: {kind: sound}")
    project.essay('{{ audio(a.voice, "A voice") }}')
    project.build()
    assert project.read("site/figures/a/voice.wav") == "RIFF"
    assert 'src="figures/a/voice.wav"' in project.read("site/essay.html")
    project.write("figures/a/voice.wav", "edited")
    assert project.build() == (["a"], [])
    assert project.read("figures/a/voice.wav") == "RIFF"
