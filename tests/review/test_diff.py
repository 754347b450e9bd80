"""`figwright diff` on real repositories."""

import os

import pytest
from projects import Project
from repositories import commit, diffed, git, returning, start

from figwright.build.executor import Executor

NOTHING = {"changed": [], "added": [], "removed": []}
ONE, TWO = '{"x": 1}', '{"x": 2}'
MOVED = {**NOTHING, "changed": [{"run": "one", "name": "x", "old": 1, "new": 2}]}


def test_a_changed_setting_is_shown_with_all_that_it_moved(decay):
    start(decay).edit("experiments/all.yaml", "{steps: 3}", "{steps: 3, rate: 0.25}")
    assert diffed(decay).splitlines() == [
        "halves",
        "settings.rate 0.5 → 0.25",
        "values[3] 0.125 → 1.56·10⁻² −87.5%, worst of 3 moved in 4",
        "final 0.125 → 1.56·10⁻² −87.5%",
        "caption",
        "- After 3 steps, 0.125 is left.",
        "+ After 3 steps, 1.56·10⁻² is left.",
        "",
        "templates/essays/essay.md",
        "sentence",
        "- What is left is 0.125.",
        "+ What is left is 1.56·10⁻².",
        "",
        "2 values moved in 1 run; 0 values and 1 whole run stayed within tolerance.",
    ]
    assert decay.run("diff", "--exit-code").status == 1


def test_with_nothing_moved_there_is_one_line(project):
    returning(project, ONE, ONE).essay("New prose.")
    answer = project.run("diff", "--exit-code")
    assert answer == (0, "No value moved; 1 run stayed within tolerance.\n", "")


def test_json_is_strict_and_gives_series_whole(project):
    returning(project, '{"s": [1, 2], "x": 1.0, "gone": 3}', '{"s": [1, 5], "x": float("nan")}').build()
    assert project.run("diff", "--json").json["changed"] == [
        {"run": "one", "name": "s", "old": [1, 2], "new": [1, 5]},
        {"run": "one", "name": "x", "old": 1.0, "new": {"$float": "nan"}},
        {"run": "one", "name": "gone", "old": 3, "new": None},
    ]


def test_runs_that_come_and_go_are_named(decay):
    start(decay).edit("experiments/all.yaml", "thirds:", "  vary: {steps: [3, 5]}\ntenths:")
    assert "run added: halves/steps=5" in diffed(decay)
    assert decay.run("diff", "--json").json == {
        "changed": [],
        "added": ["halves/steps=5", "tenths"],
        "removed": ["thirds"],
    }


def test_two_revisions_are_read_from_objects_alone(project, tmp_path, monkeypatch):
    returning(project, ONE, TWO).build()
    project.kind("given", TWO, f"open({str(tmp_path / 'ran')!r}, 'w')")
    commit(project)
    project.write("figures/one/results.json", "not a record")
    project.write("config.yaml", "[")
    monkeypatch.setattr(Executor, "submit", None)
    before = project.snapshot("")
    assert project.run("diff", "HEAD~", "HEAD", "--json").json == MOVED
    assert project.run("diff", "HEAD~..", "--json").json == MOVED
    assert project.run("diff", "HEAD~", "HEAD").err == ""
    assert project.snapshot("") == before
    assert not (tmp_path / "ran").exists()


def test_three_dots_leave_out_what_the_base_did_since(project):
    returning(project, ONE, TWO).build()
    git(project.root, "switch", "--quiet", "--create", "topic")
    commit(project)
    git(project.root, "switch", "--quiet", "main")
    project.kind("given", '{"x": 3}')
    project.build()
    commit(project)
    assert project.run("diff", "main...topic", "--json").json == MOVED


def test_the_project_may_be_a_subfolder_that_an_old_revision_lacks(project, tmp_path):
    git(tmp_path, "init", "--quiet", "--initial-branch=main")
    git(tmp_path, "commit", "--quiet", "--allow-empty", "--message", "Nothing yet")
    project.kind("given", ONE)
    project.declare("one: {kind: given}")
    start(project, top=tmp_path).kind("given", TWO)
    project.build()
    assert project.run("diff", "--json").json == MOVED
    answer = project.run("diff", "HEAD~", "--json")
    assert (answer.json, answer.err) == ({**NOTHING, "added": ["one"]}, "")
    assert "this is not a project" in Project(tmp_path / "other").run("diff", "HEAD~", "HEAD").err


def test_links_inside_the_repository_are_followed_as_a_checkout_would(project, tmp_path):
    project.kind("given", "{'k': 1}")
    project.declare("one: {kind: given}")
    project.essay("It is {{ one.k }}.")
    project.build()
    for name in ("config.yaml", "experiments/kinds", "templates", "figures"):
        (project.root / name).rename(shared := tmp_path / name.replace("/", "-"))
        (project.root / name).symlink_to(os.path.relpath(shared, (project.root / name).parent))
    (project.root / "experiments/nowhere.yaml").symlink_to("gone.yaml")
    start(project, tmp_path)
    project.kind("given", "{'k': 2}")
    project.build()
    commit(project)
    answer = project.run("diff", "HEAD~", "HEAD")
    assert "- It is 1." in answer.out and "+ It is 2." in answer.out and not answer.err


def test_a_hook_in_a_linked_worktree_sees_the_same_diff(project, tmp_path, monkeypatch):
    """There git sets GIT_DIR alone, which makes any folder look like the top of the repository."""
    project.kind("given", "{'k': 1}")
    project.declare("one: {kind: given}")
    start(project, tmp_path)
    monkeypatch.setenv("GIT_DIR", str(tmp_path / ".git"))
    assert diffed(project).startswith("No value moved")


def test_a_revision_may_be_named_by_its_message(project):
    assert "k 1 → 2" in diffed(returning(project, "{'k': 1}", "{'k': 2}"), ":/A change")


def test_records_that_are_out_of_date_get_a_warning(project):
    answer = returning(project, ONE, TWO).run("diff", "--json")
    assert (answer.status, answer.json) == (0, NOTHING)
    assert "out of date for 1 run: one (its code changed)" in answer.err
    assert "out of date" in project.run("diff", "--format", "markdown").out


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("experiments/all.yaml", "one: ["),
        ("experiments/all.yaml", "one: {kind: a_built_in_kind_that_is_gone}"),
        ("experiments/kinds/given.py", "def measure(:"),
        ("config.yaml", "title: ["),
        ("templates/essays/essay.md", "no front matter"),
        ("templates/essays/essay.md", "---\ntitle: A\n---\n{{ claim('x', one.x == }} {{ one.x"),
    ],
)
def test_numbers_are_compared_whatever_no_longer_parses(project, file, text):
    project.essay("It is {{ one.x }}.")
    sound = returning(project, ONE, TWO).read(file)
    project.write(file, text)
    commit(project)
    project.write(file, sound)
    project.build()
    answer = project.run("diff", "--json")
    assert (answer.status, answer.json) == (0, MOVED)
    assert "part of HEAD cannot be read" in answer.err
    commit(project)
    project.write(file, text)
    assert project.run("diff", "HEAD~2", "--json").json == MOVED


@pytest.mark.parametrize("name", ["nowhere", "HEAD~5", "^HEAD", "HEAD:config.yaml", "", "--output=written"])
def test_an_unknown_revision_is_named(project, name):
    answer = start(project).run("diff", "--", name)
    assert answer.status == 2
    assert f'unknown revision "{name}"' in answer.err
    assert not (project.root / "written").exists()


def test_a_folder_outside_git_or_before_its_first_commit_is_told_so(project, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    answer = project.run("diff")
    assert answer.status == 2
    assert "is not in a git repository" in answer.err
    git(project.root, "init", "--quiet")
    assert "no commits yet" in project.run("diff").err


def test_a_shallow_clone_is_named_only_when_it_is_the_cause(project, tmp_path):
    commit(start(project))
    git(tmp_path, "clone", "--quiet", "--depth=1", project.root.as_uri(), "clone")
    clone = Project(tmp_path / "clone")
    assert clone.run("diff").status == 0
    answer = clone.run("diff", "HEAD~")
    assert answer.status == 2
    assert "shallow clone" in answer.err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"results": {', "<<<<<<< HEAD", "the record is damaged"),
        ('"tolerances": {}', '"tolerances": {"x": {"rel": "wide"}}', "the record is damaged"),
        ('"format": 1', '"format": 2', "the record has the newer format 2"),
    ],
)
def test_an_unreadable_record_is_named_with_its_side(project, old, new, cause):
    returning(project, ONE, ONE).edit("figures/one/results.json", old, new)
    answer = project.run("diff")
    assert answer.status == 2
    assert f"figures/one/results.json:1:1: in the working tree, {cause}" in answer.err
    commit(project)
    assert f"in main, {cause}" in project.run("diff", "main", "HEAD~").err
