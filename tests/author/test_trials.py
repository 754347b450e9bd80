import pytest


def test_a_trial_shows_its_numbers_and_stores_nothing(decay):
    before = decay.snapshot("figures", "site", "experiments")
    answer = decay.run("run", "halves", "--set", "steps=2", "--set", "rate=5e-1")
    assert (answer.status, "After 2 steps, 0.25 is left." in answer.out) == (0, True), answer
    assert decay.run("run", "halves", "--set", "steps=1", "--json").json["record"]["results"]["final"] == 0.5
    assert decay.snapshot("figures", "site", "experiments") == before


def test_a_trial_is_held_to_the_claims_with_its_other_runs_changed_too(decay):
    claim = "{says: It shrinks, check: at(steps=5).final < at(steps=3).final}"
    decay.declare(
        f"halves: {{kind: decay, settings: {{steps: 3}}, vary: {{steps: [3, 5]}}, claims: [{claim}]}}"
    )
    answer = decay.run("run", "halves", "--set", "rate=2")
    assert (answer.status, "32 < 8" in answer.err) == (1, True), answer


def test_a_dotted_name_changes_one_part_of_a_nested_default(project):
    settings = "class Box(figwright.Settings):\n  a: int\n  b: int\nclass Settings(figwright.Settings):\n"
    project.kind("area", '{"area": settings.box.a * settings.box.b}', settings + "  box: Box = Box(a=2, b=3)")
    project.declare("one: {kind: area}")
    assert project.run("run", "one", "--set", "box.a=5", "--json").json["record"]["results"] == {"area": 15}
    assert "has no figure" in project.run("run", "one", "--export", str(project.root / "one.png")).err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--set", "step=2"], 'Did you mean "steps"?'),
        (["--set", "steps=many"], "valid integer"),
        (["--set", "steps"], "name=value"),
        (["--set", "steps.more=1"], "not a mapping"),
        (["thirds", "--set", "steps=2"], "one ID"),
        (["--export", "figure.gif"], ".pdf, .png"),
    ],
)
def test_a_bad_trial_is_refused(decay, arguments, said):
    answer = decay.run("run", "halves", *arguments)
    assert (answer.status, said in answer.err) == (2, True), answer


@pytest.mark.parametrize(("name", "start"), [("a.pdf", b"%PDF"), ("new folder/a.PNG", b"\x89PNG")])
def test_a_figure_is_exported_as_its_suffix_says(decay, tmp_path, name, start):
    assert decay.run("run", "halves", "--export", str(tmp_path / name)).status == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_an_export_shows_the_trial(decay, tmp_path):
    decay.run("run", "thirds", "--set", "steps=3", "--set", "rate=0.5", "--export", str(tmp_path / "a.svg"))
    assert (tmp_path / "a.svg").read_text() == decay.read("figures/halves/figure.svg")
