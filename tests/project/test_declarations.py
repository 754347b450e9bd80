"""YAML as people write it, and what they are told when it is wrong."""

import json

import pytest

BOMB = ".a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n" + "".join(
    f".a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 12)
)
ECHO = """
    from typing import Any
    class Settings(figwright.Settings):
        value: Any = None
        other: Any = 0
"""


@pytest.fixture
def echo(project):
    project.kind("echo", "{'value': settings.value}", ECHO)
    return project


def test_scalars_are_those_of_yaml_1_2(echo):
    echo.declare(
        "a: {kind: echo, settings: {value: [1e-6, 1e3, no, on, 010, 2026-01-01, 1:30, ~, '1', true]}}"
    )
    echo.build()
    assert json.dumps(echo.results("a")["value"]) == json.dumps(
        [1e-6, 1e3, "no", "on", 10, "2026-01-01", "1:30", None, "1", True]
    )


def test_a_merge_key_gives_way_to_what_is_written(echo):
    echo.declare(".base: &base {value: 1, other: 2}\na: {kind: echo, settings: {value: 3, <<: *base}}")
    echo.build()
    assert json.loads(echo.read("figures/a/results.json"))["settings"] == {"value": 3, "other": 2}


def test_files_as_windows_saves_them_give_the_same_site(decay):
    built = decay.snapshot("site", "figures")
    for name in (
        "config.yaml",
        "experiments/all.yaml",
        "experiments/kinds/decay.py",
        "templates/essays/essay.md",
    ):
        decay.write(name, decay.read(name).replace("\n", "\r\n").encode("utf-8-sig"))
    decay.write("experiments/empty.yml", "")
    decay.write("experiments/.#all.yaml", "an editor's [ lock")
    assert decay.build() == ([], [])
    assert decay.snapshot("site", "figures") == built


@pytest.mark.parametrize(
    ("yaml", "place", "said"),
    [
        ("a:\n  kind: [decay\n", "3:1", "not valid YAML"),
        ("a:\n\tkind: decay", "2:1", "not tabs"),
        ("a:\n  kind: decay\n  seed: 1\n  seed: 2", "4:3", "here and at experiments/new.yaml:3:3"),
        ("halves: {kind: decay}", "1:1", "also declared at experiments/all.yaml:1:1"),
        ("a:\n  kind: decai", "2:3", 'Did you mean "decay"?'),
        ("a:\n  kind: decay\n  setings: {}", "3:3", 'Did you mean "settings"?'),
        (
            "a:\n  kind: decay\n  settings:\n    step: 3",
            "4:5",
            'decay has no setting "step". Did you mean "steps"?',
        ),
        ("a:\n  kind: decay\n  settings:\n    steps: many", "4:5", '"many"'),
        ("a:\n  kind: decay\n  settings:\n    steps: true", "4:5", "should be a number"),
        ("a:\n  kind: decay\n  vary:\n    steps: [1, x]", "4:16", '"x"'),
        ("a:\n  kind: decay\n  vary:\n    stops: [1]", "4:13", 'Did you mean "steps"?'),
        ("a:\n  kind: decay\n  vary: {steps: [1, 1.0]}", "3:21", "twice"),
        ("a:\n  kind: decay\n  vary: {steps: 3}", "3:10", "must list"),
        (f"a:\n  kind: decay\n  vary: {{steps: {[*range(300)]}}}", "3:3", "over the limit of 200"),
        ("a:\n  kind: decay\n  seed: -1", "3:3", "zero or more"),
        ("a:\n  kind: decay\n  claims:\n    - says: Words", "4:7", 'needs "check"'),
        ("a:\n  kind: decay\n  caption: {{ final }}", "3:13", "Put quotes around"),
        ("a:\n  kind: decay\n  inputs: [nowhere.h5]", "3:12", "nowhere.h5"),
        (
            "a:\n  kind: ridge_price_list\n  settings:\n    target: {family: bordr}",
            "4:14",
            'Did you mean "border"?',
        ),
        (
            "a:\n  kind: ridge_price_list\n  settings:\n    target: {family: planted, rnak: 2}",
            "4:31",
            'Did you mean "rank"?',
        ),
        ("a:", "1:1", 'needs "kind"'),
        ("- a", "1:1", "must be a mapping"),
        ("a/b: {kind: decay}", "1:1", "cannot be an id"),
        ("figure: {kind: decay}", "1:1", "reserved"),
        ("a: !!python/object/apply:os.getcwd []", "1:4", "tags"),
        ("a: &a [*a]", "1:8", "anchor"),
        ("a: " + "[" * 100, "1:43", "nested deeper"),
        (BOMB, "6:6", "aliases"),
        ("a: {kind: decay}\n# café".encode("latin-1"), "2:6", "not UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_its_place_and_costs_nothing(decay, yaml, place, said):
    figures = decay.snapshot("figures")
    decay.write("experiments/new.yaml", yaml)
    message = decay.refused()
    assert message.startswith(f"experiments/new.yaml:{place}: ") and said in message
    assert decay.snapshot("figures") == figures


def test_every_problem_is_reported_at_once_and_before_any_measuring(decay):
    decay.write(
        "experiments/new.yaml",
        """
        good: {kind: decay}
        a: {kind: decay, settings: {step: 1}}
        b: {kind: nothing}
        c: {kind: decay, caption: "{{ final | }}"}
    """,
    )
    decay.essay("$\\nonsense$")
    places = [line.split(":")[:2] for line in decay.refused().splitlines()]
    assert sorted(places) == [["experiments/new.yaml", line] for line in "234"] + [
        ["templates/essays/essay.md", "4"]
    ]
    assert not (decay.root / "figures/good").exists()


def test_a_kind_that_is_not_python_is_bad_input(decay):
    decay.edit("experiments/kinds/decay.py", "def draw(", "def draw((")
    assert "experiments/kinds/decay.py:19:" in decay.refused()


def test_a_folder_that_is_no_project_is_left_alone(project):
    (project.root / "config.yaml").unlink()
    assert "not a project" in project.refused()
    assert not list(project.root.iterdir())


def test_the_declared_setting_is_stored_once_even_as_a_default(decay):
    decay.declare("halves: {kind: decay, settings: {rate: 0.1}, vary: {steps: [10, 20], rate: [0.1, 1e-6]}}")
    assert decay.build()[0] == [
        "halves",
        "halves/steps=10,rate=0.1",
        "halves/steps=10,rate=1e-06",
        "halves/steps=20,rate=1e-06",
    ]


def test_any_varied_value_gets_a_safe_folder_of_its_own(echo):
    values = ["../..", "a/b", "A", "a", "c:*?", "end.", "é", [2, 3], {"k": 1}, "", "x" * 500]
    echo.declare(f"a: {{kind: echo, vary: {{value: {json.dumps(values)}}}}}")
    runs = echo.build()[0][1:]
    assert len({run.lower() for run in runs}) == len(values)
    for run in runs:
        assert run.count("/") == 1 and len(run) < 80 and not set(run) & set('\\:*?"<>|') and run[-1] != "."
    assert sorted(map(json.dumps, (echo.results(run)["value"] for run in runs))) == sorted(
        map(json.dumps, values)
    )


def test_kinds_lists_a_projects_own_and_prints_an_example_that_builds(decay):
    decay.write("experiments/kinds/helper.py", "K = 1")
    listed = [line.split()[0] for line in decay.run("kinds").out.splitlines()]
    assert {"decay", "swamp_run"} <= set(listed) and "helper" not in listed
    assert decay.run("kinds", "decay", "--json").json["properties"]["steps"]["default"] == 20
    manual = decay.run("kinds", "hyperdeterminant_plane").out
    decay.write("experiments/new.yaml", manual[manual.index("my_hyper") :])
    decay.build()
    assert decay.results("my_hyperdeterminant_plane")["positive"] == 2222
