"""The keep rule, and what git sees of a change."""

import pytest
from repositories import commit, diffed, git, returning, start

SOLVER = """
    import numpy as np

    def solve(matrix, right):
        return np.linalg.solve(matrix, right)
"""
SOLVING = """
    import numpy as np
    import figwright
    import solver

    def measure(settings, rng):
        matrix = 1 / (1 + np.add.outer(np.arange(7), np.arange(7)))
        solution = solver.solve(matrix, matrix @ np.arange(1.0, 8.0))
        return {
            "solution": figwright.within(solution, rel=1e-6),
            "error": figwright.noise(np.linalg.norm(solution - np.arange(1, 8))),
        }

    def draw(figure, results, settings):
        figure.subplots().plot(results["solution"] - np.arange(1, 8))
"""
LOCK_ALONE = ["figures/figures.lock"]


def touched(project):
    project.build()
    return git(project.root, "diff", "--name-only", "--", "figures").split()


def test_a_refactor_that_changes_only_rounding_touches_the_lock_alone(project):
    project.write("experiments/kinds/solver.py", SOLVER)
    project.write("experiments/kinds/solving.py", SOLVING)
    project.declare("hilbert: {kind: solving}")
    kept = start(project).results("hilbert")
    project.edit(
        "experiments/kinds/solver.py", "g.solve(matrix, right)", "g.solve(3 * matrix[::-1], 3 * right[::-1])"
    )
    assert project.build() == (["hilbert"], [])
    assert touched(project) == LOCK_ALONE
    assert project.run("diff", "--exit-code").status == project.run("verify").status == 0
    # The rounding did change: measured from nothing, the record has other digits.
    (project.root / "figures/hilbert/results.json").unlink()
    project.build()
    assert project.results("hilbert") != kept


def test_another_cpu_verifies_and_changes_no_record(project):
    project.write("experiments/kinds/solver.py", SOLVER)
    project.write("experiments/kinds/solving.py", SOLVING.partition("def draw")[0])
    project.declare("hilbert: {kind: solving}")
    project.build()
    before, cpu = project.snapshot("figures"), {"OPENBLAS_CORETYPE": "Nehalem", "NUMBA_CPU_NAME": "generic"}
    assert project.shell("verify", **cpu).status == 0
    assert project.shell("build", "--force", "--json", **cpu).json["measured"] == ["hilbert"]
    assert project.snapshot("figures") == before


def test_a_record_is_not_kept_if_the_claim_of_another_run_would_change_its_verdict(project):
    settings = "class Settings(figwright.Settings):\n    n: int = 0"
    project.kind("given", '{"x": 1 + 2e-9 * settings.n}', settings)
    project.declare(
        "a: {kind: given, vary: {n: [1]}, claims: [{says: Above, check: settings.n == 1 or at(n=1).x > 1}]}"
    )
    project.build()
    project.kind("given", '{"x": 1 - 2e-9 * settings.n}', settings)
    assert "Above" in project.refused(status=1)


def test_a_forced_build_touches_nothing(decay):
    assert start(decay).build("--force")[0] == ["halves", "thirds"]
    assert touched(decay) == []


@pytest.mark.parametrize(
    ("old", "new", "row"),
    [
        ("0.75", "0.75 * (1 + 1e-6)", "x 0.75 → 0.75000075 +0.0001%"),
        ("1.6e-19", "3.2e-19", "x 1.6·10⁻¹⁹ → 3.2·10⁻¹⁹ +100%"),
        ("8.98e-9", "8.98e-6", "x 8.98·10⁻⁹ → 8.98·10⁻⁶ ×1000"),
        ("1.0", "figwright.within(1.01, rel=0.1)", "x 1 → 1.01 +1%"),
    ],
)
def test_a_real_change_is_stored_and_shown(project, old, new, row):
    assert row in diffed(returning(project, f'{{"x": {old}}}', f'{{"x": {new}}}')).splitlines()


@pytest.mark.parametrize(
    ("change", "stored"),
    [
        ("", 1.0),
        (', "y": 3', 1.000000002),
        (', "z": 3', 1.000000002),
        (', "y": figwright.within(2, abs=1)', 1.000000002),
    ],
    ids=["nothing", "another value", "a name", "a tolerance"],
)
def test_a_record_is_kept_or_rewritten_whole(project, change, stored):
    returning(project, '{"x": 1.0, "y": 2}', f'{{"x": 1.000000002, "y": 2{change}}}').build()
    assert project.results("one")["x"] == stored


def test_small_steps_cannot_add_up_unseen(project):
    assert touched(returning(project, '{"x": 1.0}', '{"x": 1 + 7e-9}')) == LOCK_ALONE
    project.kind("given", '{"x": 1 + 14e-9}')
    assert "x 1 → 1.000000014" in diffed(project)


@pytest.mark.parametrize("in_essay", [False, True])
def test_a_record_is_not_kept_if_a_claim_would_change_its_verdict(project, in_essay):
    project.essay('{{ claim("Above one", one.x > 1) }}' if in_essay else "")
    claims = "" if in_essay else ", claims: [{says: Above one, check: x > 1}]"
    returning(project, '{"x": 1 + 2e-9}', '{"x": 1 - 2e-9}', f"one: {{kind: given{claims}}}")
    assert "Above one" in project.refused(status=1)


def test_a_record_edited_by_hand_is_not_kept(project):
    returning(project, '{"x": 1.5}', '{"x": 1.5}').edit("figures/one/results.json", "1.5", "1.500000001")
    assert touched(project) == []


def test_a_record_is_not_kept_over_new_data(project):
    project.write("data/x.txt", "1.0")
    returning(project, *['{"x": float(open("data/x.txt").read())}'] * 2).write("data/x.txt", "1.000000002")
    project.build()
    assert project.results("one") == {"x": 1.000000002}


@pytest.mark.parametrize(
    "edits",
    [{"a": "seed: 1", "b": "seed: 2"}, {"a1": "seed: 1", "a2": "seed: 2"}, {"a": "seed: 1", "a1": "seed: 2"}],
    ids=["neighbours edited", "neighbours added", "one edited and its neighbour added"],
)
def test_branches_that_edit_different_experiments_merge_and_are_up_to_date(project, edits):
    project.kind("given", '{"x": rng.random()}')
    for id in "ab":
        project.write(f"experiments/{id}.yaml", f"{id}: {{kind: given}}")
    start(project)
    for id, edit in edits.items():
        git(project.root, "switch", "--quiet", "--create", id, "main")
        project.write(f"experiments/{id}.yaml", f"{id}: {{kind: given, {edit}}}")
        assert project.build() == ([id], [])
        commit(project)
    git(project.root, "merge", "--no-edit", next(iter(edits)))
    assert project.run("status", "--exit-code").status == 0
    assert project.build() == ([], [])


def test_reviews_fold_what_is_derived_and_show_the_records(project):
    files = ["figures/a/figure.svg", "figures/a/n=2/figure-narrow.svg", *LOCK_ALONE, "figures/a/results.json"]
    answers = git(start(project).root, "check-attr", "linguist-generated", *files).splitlines()
    assert [answer.split()[-1] for answer in answers] == ["set", "set", "set", "unspecified"]
