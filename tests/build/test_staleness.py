"""Never stale, and never more work than needed."""

import os
import shutil
from importlib.metadata import packages_distributions

import pytest

BOTH = ["halves", "thirds"]
NOTHING = ([], [])
KIND = "experiments/kinds/decay.py"


def test_a_second_build_does_nothing_and_writes_nothing(decay):
    times = {path: path.stat().st_mtime_ns for path in decay.root.rglob("*")}
    assert decay.build() == NOTHING
    assert times == {path: path.stat().st_mtime_ns for path in decay.root.rglob("*")}


def test_one_setting_measures_and_draws_one_figure(decay):
    decay.edit("experiments/all.yaml", "steps: 3", "steps: 2")
    assert decay.run("status", "--json").json == {"stale": [{"run": "halves", "why": "its settings changed"}]}
    assert decay.run("status", "--exit-code").status == 1
    assert decay.build() == (["halves"], ["halves"])
    assert "What is left is 0.25." in decay.text()
    assert decay.run("status", "--exit-code").status == 0


def test_each_rerun_says_why(decay):
    decay.edit("config.yaml", "title: A test", "title: A test\nseed: 4")
    assert "measured halves: its seed changed" in decay.run("build").err


def test_run_touches_only_the_named_experiment(decay):
    decay.edit(KIND, "values[-1]}", "2 * values[-1]}")
    site = decay.snapshot("site")
    assert "After 3 steps, 0.25 is left." in decay.run("run", "halves").out
    assert [stale["run"] for stale in decay.run("status", "--json").json["stale"]] == ["thirds"]
    assert decay.snapshot("site") == site


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (
            KIND,
            "def measure(settings, rng):",
            'def measure(\n    settings,\n    rng,\n):  # why\n    """What."""',
        ),
        (KIND, '{"values": values,', "{'values' : (values) ,"),
        (KIND, "rate: float = 0.5", 'rate: float = 0.50\n    """A description."""'),
        (KIND, "import numpy as np\n\nimport figwright", "import figwright\nimport math\nimport numpy as np"),
        (KIND, "is left.", "remains."),
        (KIND, "def measure", "def unused():\n    return 1\n\n\ndef measure"),
        (
            "experiments/all.yaml",
            "thirds:",
            "# A comment\nthirds:\n  caption: Only {{ final }}.\n  slow: true",
        ),
        ("experiments/all.yaml", "thirds:", "thirds:\n  claims: [{says: It is small, check: final < 1}]"),
        ("templates/essays/essay.md", "What is left", "What remains"),
    ],
)
def test_words_and_formatting_measure_and_draw_nothing(decay, file, old, new):
    figures = decay.snapshot("figures")
    decay.edit(file, old, new)
    assert decay.build() == NOTHING
    assert decay.snapshot("figures") == figures


def test_an_axis_label_is_drawn_and_not_measured(decay):
    decay.edit(KIND, '"step"', '"turn"')
    assert decay.build() == ([], BOTH)
    assert ">turn<" in decay.read("site/essay.html")


def test_a_local_variable_named_draw_does_not_tie_measuring_to_drawing(decay):
    decay.edit(
        KIND,
        "    values =",
        "    for draw in range(1):\n        str([draw for draw in 'a'] + [draw])\n    values =",
    )
    decay.build()
    decay.edit(KIND, '"step"', '"turn"')
    assert decay.build() == ([], BOTH)


def test_the_drawing_half_of_a_helper_measures_nothing(decay):
    decay.write("experiments/kinds/helper.py", "LABEL = 'step'\nSCALE = 1\n")
    decay.edit(KIND, "import figwright", "import figwright, helper")
    decay.edit(KIND, '"step"', "helper.LABEL")
    decay.edit(KIND, "values = ", "values = helper.SCALE * ")
    decay.build()
    decay.edit("experiments/kinds/helper.py", "step", "turn")
    assert decay.build() == ([], BOTH)


def test_a_shared_fragment_reaches_those_that_merge_it(decay):
    decay.declare("""
        .short: &short {steps: 3}
        halves: {kind: decay, settings: {<<: *short}}
        thirds: {kind: decay, settings: {rate: 0.3}}
    """)
    assert decay.build() == NOTHING
    decay.edit("experiments/all.yaml", "steps: 3", "steps: 4")
    assert decay.build() == (["halves"], ["halves"])


def test_a_layout_is_applied_with_no_rerun(decay):
    decay.write("templates/base.html", '{% extends "theme/base.html" %}{% block footer %}First{% endblock %}')
    decay.build()
    decay.edit("templates/base.html", "First", "Other")
    assert decay.build() == NOTHING
    assert decay.text().endswith("Other")


WAYS_TO_REACH_CODE = {
    "two imports deep": (
        "import helper",
        "helper.get()",
        {"helper": "from deep import K\ndef get(): return K"},
    ),
    "inside a function": ("def get():\n    from deep import K as k\n    return k", "get()", {}),
    "by a star": ("from deep import *", "K", {}),
    "in a try": ("try:\n    import deep\nexcept ImportError:\n    deep = None", "deep.K", {}),
    "by getattr": ("import deep", "getattr(deep, 'K')", {}),
    "by globals": ("from deep import K", "globals()['K']", {}),
    "by importlib": ("import importlib", "importlib.import_module('de' + 'ep').K", {}),
    "by a default": ("import deep\ndef get(K=deep.K): return K", "get()", {}),
    "beside a comprehension": ("from deep import K", "[K for K in [K]][0]", {}),
    "by a class": ("import deep\nclass A:\n    def k(self): return deep.K", "A().k()", {}),
    "by a package": (
        "import pack.inner",
        "pack.inner.K",
        {"pack/__init__": "", "pack/inner": "from .more import K", "pack/more": "from deep import K"},
    ),
    "by a package handed on": (
        "import pack.inner\nsame = pack",
        "same.inner.K",
        {"pack/__init__": "", "pack/inner": "from deep import K"},
    ),
    "by a registry": (
        "import deep\nALL = []\ndef register(f): ALL.append(f)\n@register\ndef hidden(): return deep.K",
        "ALL[0]()",
        {},
    ),
    "by a side effect": (
        "import table, filler",
        "table.T['k']",
        {"table": "T = {}", "filler": "import table, deep\ntable.T['k'] = deep.K"},
    ),
    "by a walrus": ("import deep\n_ = [(last := deep.K) for _ in 'a']", "last", {}),
}


@pytest.mark.parametrize(("prelude", "value", "helpers"), WAYS_TO_REACH_CODE.values(), ids=WAYS_TO_REACH_CODE)
def test_a_constant_is_followed_however_it_is_reached(project, prelude, value, helpers):
    for name, source in (helpers | {"deep": "K = 1"}).items():
        project.write(f"experiments/kinds/{name}.py", source)
    project.kind("probe", f"{{'k': {value}}}", prelude)
    project.declare("a: {kind: probe}")
    project.build()
    assert project.build() == NOTHING
    project.edit("experiments/kinds/deep.py", "1", "2")
    project.build()
    assert project.results("a") == {"k": 2}


WAYS_TO_READ_A_FILE = {
    "opened": ("", "int(open('data/' + 'k'.lower() + '.txt').read())"),
    "as a helper is imported": ("import helper", "helper.K"),
    "by numpy": ("import numpy", "int(numpy.loadtxt('data/k' + '.txt'))"),
    "by another program": ("import subprocess", "int(subprocess.check_output(['cat', 'data/k.txt']))"),
    "below a named folder": (
        "import os, subprocess",
        "int(subprocess.check_output(['cat', os.path.join('data', 'k.txt')]))",
    ),
}


@pytest.mark.parametrize(("prelude", "value"), WAYS_TO_READ_A_FILE.values(), ids=WAYS_TO_READ_A_FILE)
def test_a_data_file_is_credited_to_every_run_that_reads_it(project, prelude, value):
    project.write("data/k.txt", "1")
    project.write("experiments/kinds/helper.py", "K = int(open('data/k' + '.txt').read())")
    project.kind("probe", f"{{'k': {value}}}", prelude)
    project.declare("a: {kind: probe}\nb: {kind: probe}")
    project.build()
    assert project.build() == NOTHING
    project.edit("data/k.txt", "1", "2")
    assert "measured b: data/k.txt changed" in project.run("build").err
    assert project.results("a") == project.results("b") == {"k": 2}


@pytest.mark.parametrize(
    "count",
    ["len(glob.glob('data/*.txt'))", "len(os.listdir('data'))", "len([*pathlib.Path('data').glob('*')])"],
)
def test_a_new_file_in_a_listed_folder_is_seen(project, count):
    project.write("data/one.txt", "")
    project.kind("probe", f"{{'k': {count}}}", "import glob, os, pathlib")
    project.declare("a: {kind: probe}")
    project.build()
    project.write("data/two.txt", "")
    project.build()
    assert project.results("a") == {"k": 2}


def test_inputs_lists_what_cannot_be_seen(project):
    project.write("data/k.txt", "1")
    project.kind(
        "probe", "{'k': int(subprocess.check_output('cat data/*', shell=True))}", "import subprocess"
    )
    project.declare("a: {kind: probe, inputs: [data]}")
    project.build()
    project.edit("data/k.txt", "1", "2")
    project.build()
    assert project.results("a") == {"k": 2}


def test_a_kinds_own_log_and_scratch_files_are_not_its_inputs(project):
    prelude = """
        import pathlib, tempfile
        def work():
            print("called", file=open("calls.log", "a"), flush=True)
            with tempfile.TemporaryDirectory() as folder:
                pathlib.Path(folder, "x").write_text("1")
                return int(pathlib.Path(folder, "x").read_text())
    """
    project.kind("probe", "{'k': work()}", prelude)
    project.declare("a: {kind: probe}")
    project.build()
    assert project.build() == NOTHING
    assert "tmp" not in project.read("figures/figures.lock")


def test_a_librarys_search_for_plugins_is_not_an_input(project):
    project.kind("probe", "{'k': len(metadata.entry_points(group='none'))}", "from importlib import metadata")
    project.declare("a: {kind: probe}")
    project.build()
    project.write("experiments/kinds/unrelated.py", "")
    assert project.build() == NOTHING


def test_a_librarys_version_is_an_input(project, tmp_path):
    libraries = tmp_path / "site-packages"
    (libraries / "other_name-1.0.dist-info").mkdir(parents=True)
    (libraries / "gadget.py").write_text("K = 1")
    (libraries / "other_name-1.0.dist-info/top_level.txt").write_text("gadget")
    metadata = libraries / "other_name-1.0.dist-info/METADATA"
    metadata.write_text("Name: other-name\nVersion: 1.0\n")
    project.kind("probe", "{'k': gadget.K}", "import gadget")
    project.declare("a: {kind: probe}")
    path = os.pathsep.join([str(libraries), os.environ.get("PYTHONPATH", "")])
    assert project.shell("build", PYTHONPATH=path).status == 0
    metadata.write_text("Name: other-name\nVersion: 1.1\n")
    assert project.shell("status", PYTHONPATH=path).out == "a: gadget changed from 1.0 to 1.1\n"


def test_no_bytecode_or_compiled_cache_serves_old_code(project):
    project.write("elsewhere/inner.py", "import numba\n@numba.njit(cache=True)\ndef k(): return 1")
    prelude = """
        import numba, sys
        sys.path.append("elsewhere")
        from inner import k
        @numba.njit(cache=True)
        def outer(): return k()
    """
    project.kind("probe", "{'k': outer()}", prelude)
    project.declare("a: {kind: probe}")
    assert project.shell("build").status == 0
    project.edit("elsewhere/inner.py", "return 1", "return 2")
    assert project.shell("build").status == 0
    assert project.results("a") == {"k": 2}


def test_an_old_cache_and_equal_timestamps_change_nothing(decay, tmp_path):
    shutil.copytree(decay.root / ".figwright", tmp_path / "old")
    decay.edit(KIND, "values[-1]}", "values[-2]}")
    decay.build()
    built = decay.snapshot("figures", "site")
    shutil.rmtree(decay.root / ".figwright")
    shutil.copytree(tmp_path / "old", decay.root / ".figwright")
    for path in decay.root.rglob("*"):
        os.utime(path, (1, 1))
    assert decay.build() == NOTHING
    decay.write(".figwright/memo", b"damaged")
    assert decay.build() == NOTHING
    assert decay.snapshot("figures", "site") == built


@pytest.mark.parametrize(
    ("file", "old", "work"),
    [
        ("figures/halves/results.json", "0.125", (["halves"], ["halves"])),
        ("figures/halves/figure.svg", "step", ([], ["halves"])),
        ("site/essay.html", "0.125", NOTHING),
    ],
)
def test_what_was_edited_by_hand_or_deleted_is_made_again(decay, file, old, work):
    built = decay.snapshot("figures", "site")
    decay.edit(file, old, "0.999")
    assert decay.build() == work
    (decay.root / file).unlink()
    assert decay.build() == work
    assert decay.snapshot("figures", "site") == built


def test_a_fresh_clone_builds_the_site_from_its_records(decay):
    site = decay.snapshot("site")
    for folder in ("site", ".figwright"):
        shutil.rmtree(decay.root / folder)
    assert decay.build() == NOTHING
    assert decay.snapshot("site") == site


def test_code_edited_while_it_is_measured_is_measured_again(project):
    prelude = """
        def late():
            with open("experiments/kinds/" + "deep" + ".py", "w") as file:
                file.write("K = 2")
            import deep
            return deep.K
    """
    project.write("experiments/kinds/deep.py", "K = 1")
    project.kind("probe", "{'k': late()}", prelude)
    project.declare("a: {kind: probe}")
    project.build()
    project.write("experiments/kinds/deep.py", "K = 1")
    assert project.run("status", "--exit-code").status == 1


def test_a_kind_that_stops_drawing_leaves_no_figure(decay):
    decay.edit(KIND, "def draw", "def unused")
    assert decay.build() == NOTHING
    assert not [name for name in decay.snapshot("figures", "site/figures") if name.endswith(".svg")]


def test_a_build_with_nothing_to_do_imports_no_library_but_click(decay):
    """Merely naming a lazy import loads it, which no other test would notice."""
    decay.write("templates/references.bib", "@book{one, title={A book}, author={An Author}, year={2000}}")
    assert decay.shell("build").status == 0
    said = decay.shell("build", PYTHONPROFILEIMPORTTIME="1").err
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in said.splitlines()}
    assert "nothing to do" in said
    assert imported & packages_distributions().keys() <= {"click", "figwright"}
