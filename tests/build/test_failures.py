"""Nothing lost: a build that fails or is killed leaves the old site, and the next one resumes."""

import os
import signal
import subprocess

import pytest
from projects import Project, until

WAITING = """
    import os, pathlib
    def wait():
        pathlib.Path(os.environ["GATE"] + ".pid").write_text(str(os.getpid()))
        if not os.path.exists(os.environ["GATE"]):
            sum(range(10**11))  # Like compiled code, it lets no other thread run.
        return 1
"""


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return bool(state.strip()) and not state.strip().startswith("Z")


@pytest.mark.parametrize(
    ("returns", "said"),
    [
        ("1 / 0", 'File "experiments/kinds/broken.py", line 4, in measure'),
        ("__import__('sys').exit(0)", "SystemExit"),
        ("[1]", "must return a mapping"),
        ("{'z': 1j}", 'the result "z" is a complex'),
        ("{'f': figwright.attachment('../x.txt', b'')}", "needs a plain file name"),
    ],
)
def test_a_crash_is_status_3_and_stops_no_other_run(decay, returns, said):
    decay.kind("broken", returns)
    decay.write("experiments/a_first.yaml", "bad: {kind: broken}")
    decay.edit("experiments/all.yaml", "steps: 3", "steps: 2")
    message = decay.refused(3)
    assert "experiments/a_first.yaml:1:1: bad: " in message and said in message
    (decay.root / "experiments/a_first.yaml").unlink()
    assert decay.build() == ([], [])
    assert "What is left is 0.25." in decay.text()


def test_a_worker_that_dies_or_hangs_costs_only_its_own_run(tmp_path):
    project = Project(tmp_path)
    project.kind("dies", "os.kill(os.getpid(), 9)", "import os")
    project.kind("hangs", "time.sleep(600)", "import time")
    project.kind("works", "{'k': 1}")
    project.declare("a: {kind: dies}\nb: {kind: hangs, time_limit: 0.5}\nc: {kind: works}")
    answer = project.shell("build", "--jobs", "1")
    assert answer.status == 3
    assert "a: its process was killed by signal 9" in answer.err
    assert "b: it ran past its time limit of 0.5 s" in answer.err
    assert project.results("c") == {"k": 1}


def test_a_program_that_a_kind_started_ends_with_it(tmp_path):
    project = Project(tmp_path)
    project.kind("calls", "os.system('echo $$ > pid; exec sleep 600 >&- 2>&-')", "import os")
    project.declare("a: {kind: calls, time_limit: 4}")
    assert "ran past its time limit" in project.shell("build").err
    until(lambda: not is_running(project.read("pid").strip()))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_build_leaves_no_process_and_the_next_resumes(project, tmp_path, ending):
    project.kind("works", "{'k': 1}")
    project.kind("waits", "{'k': wait()}", WAITING)
    project.essay("Old.")
    project.build()
    site, gate = project.snapshot("site"), tmp_path / "gate"
    project.essay("New.")
    project.declare("first: {kind: works}\nsecond: {kind: waits}")
    pid, lock = gate.with_suffix(".pid"), project.root / "figures/figures.lock"
    with subprocess.Popen(project.command("build", "-j", "1"), env=os.environ | {"GATE": str(gate)}) as build:
        until(lambda: pid.exists() and pid.read_text() and lock.exists() and lock.read_text())
        build.send_signal(ending)
    until(lambda: not is_running(pid.read_text()))
    assert project.snapshot("site") == site
    gate.touch()
    assert project.shell("build", "--json", GATE=str(gate)).json["measured"] == ["second"]
    assert "New." in project.text()


def test_two_builds_at_once_measure_each_run_once(project):
    project.kind("works", "{'k': time.sleep(0.2)}", "import time")
    project.declare("a: {kind: works}")
    builds = [subprocess.Popen(project.command("build"), stderr=subprocess.PIPE, text=True) for _ in range(2)]
    said = "".join(build.communicate()[1] for build in builds)
    assert [build.returncode for build in builds] == [0, 0]
    assert said.count("measured a") == 1


@pytest.mark.parametrize("layout", ["\n{% if %}", "\n{{ nothing.here }}"])
def test_a_broken_layout_leaves_the_site_whole(decay, layout):
    decay.write("templates/essay.html", layout.encode())
    decay.edit("config.yaml", "A test", "Another title")
    assert "templates/essay.html:2:" in decay.refused()


def test_a_full_disk_leaves_the_site_whole(decay, monkeypatch):
    write = type(decay.root).write_bytes

    def fill_up(path, content):
        if "index" in path.name:
            raise OSError(28, "No space left on device")
        return write(path, content)

    decay.edit("config.yaml", "A test", "Another title")
    monkeypatch.setattr(type(decay.root), "write_bytes", fill_up)
    assert "index.html: No space left on device" in decay.refused()


def test_ctrl_c_while_pages_are_put_in_place_leaves_the_new_site_whole(decay, monkeypatch):
    replace = type(decay.root).replace

    def interrupted(path, target):
        replace(path, target)
        if target == decay.root / "site/essay.html":
            raise KeyboardInterrupt

    decay.edit("config.yaml", "A test", "Another title")
    monkeypatch.setattr(type(decay.root), "replace", interrupted)
    assert decay.run("build").status == 130
    assert all("Another title" in decay.text(page) for page in ("essay", "index", "experiments/thirds"))


def test_a_mistyped_id_is_undone_at_no_cost_and_a_users_files_survive(decay):
    decay.write("figures/thirds/notes.txt", "mine")
    decay.write("site/CNAME", "mine")
    built = decay.snapshot("figures", "site")
    decay.edit("experiments/all.yaml", "thirds:", "thrids:")
    decay.build()
    assert list(decay.snapshot("figures/thirds")) == ["figures/thirds/notes.txt"]
    assert not (decay.root / "site/experiments/thirds.html").exists()
    decay.edit("experiments/all.yaml", "thrids:", "thirds:")
    assert decay.build() == ([], [])
    assert decay.snapshot("figures", "site") == built


def test_a_users_file_is_not_overwritten_by_a_page(decay):
    decay.write("site/about.html", "mine")
    decay.essay("Theirs.", name="about")
    assert "site/about.html" in decay.refused()


def test_a_lock_cannot_make_the_build_move_files_from_elsewhere(decay):
    entry = decay.read("figures/figures.lock").splitlines()[2]
    decay.write("templates/results.json", "mine")
    decay.write(
        "figures/figures.lock", decay.read("figures/figures.lock") + entry.replace("halves", "../templates")
    )
    decay.build()
    assert decay.read("templates/results.json") == "mine"


def test_a_lock_of_a_newer_format_is_refused(decay):
    decay.edit("figures/figures.lock", '"format": 1', '"format": 2')
    assert "newer format 2" in decay.refused()


class TestWithoutItsDataSet:
    @pytest.fixture
    def stranded(self, project, tmp_path):
        (tmp_path / "k.txt").write_text("1")
        project.write(
            "config.yaml",
            """
            title: A test
            datasets:
              k:
                url: http://127.0.0.1:9/k.txt
                sha256: 6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b
                credit: Us
                licence: None
        """,
        )
        project.kind(
            "reads", "{'k': int(figwright.data('k').read_text()), 'f': figwright.attachment('f.txt', b'1')}"
        )
        project.declare("a: {kind: reads}")
        assert project.shell("build", FIGWRIGHT_DATA=str(tmp_path)).status == 0
        return project

    def test_a_record_stands_and_its_caption_says_so(self, stranded):
        assert stranded.build() == ([], [])
        stranded.edit("experiments/kinds/reads.py", "int(", "2 * int(")
        assert "a was not measured again" in stranded.run("build").err
        assert "not measured again" in stranded.text("experiments/a")
        assert stranded.run("status").out == "a: its code changed\n"

    def test_an_attachment_edited_by_hand_does_not_stand(self, stranded):
        stranded.write("figures/a/f.txt", "2")
        assert "Put k.txt in a folder" in stranded.refused()

    def test_another_declaration_is_an_error_that_says_where_to_put_the_file(self, stranded):
        stranded.declare("a: {kind: reads, seed: 1}")
        assert "Put k.txt in a folder" in stranded.refused()
