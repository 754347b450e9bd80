"""What honest authors do that a simple project does not."""

import json
import shutil
from pathlib import Path

import markupsafe._speedups
import pytest

NESTED = """
    from pathlib import Path
    from typing import Literal

    class Box(figwright.Settings):
        family: Literal["box"] = "box"
        width: float = 1
        height: float = 1

    class Ball(figwright.Settings):
        family: Literal["ball"]

    class Settings(figwright.Settings):
        body: Box | Ball = Box(width=5)
        table: Path = Path(__file__).parent / "table.csv"
"""


def test_varying_a_part_of_a_nested_default_keeps_its_other_parts(project):
    project.kind("solid", "settings.body.model_dump()", NESTED)
    project.declare(
        "a: {kind: solid, vary: {body.height: [2]}}\nb: {kind: solid, vary: {body.family: [ball]}}"
    )
    project.build()
    assert project.results("a/body.height=2") == {"family": "box", "width": 5, "height": 2}
    assert project.results("b/body.family=ball") == {"family": "ball"}
    project.declare("a: {kind: solid, settings: {body: {}}, vary: {body.height: [2]}}")
    project.build()
    assert project.results("a/body.height=2")["width"] == 1


def test_a_record_names_a_file_from_the_projects_root(project):
    project.kind("solid", "{}", NESTED)
    project.declare("a: {kind: solid}")
    project.build()
    settings = json.loads(project.read("figures/a/results.json"))["settings"]
    assert settings["table"] == "experiments/kinds/table.csv"


def test_varied_values_that_print_alike_are_told_apart(project):
    project.kind("same", "{'x': settings.x}", "class Settings(figwright.Settings):\n    x: float = 0.1001")
    project.declare("a: {kind: same, vary: {x: [0.1001, 0.1002, .NaN]}}")
    project.build()
    assert all(f"(x = {x})" in project.text("experiments/a") for x in ("0.1001", "0.1002", "nan"))


def test_what_a_build_leaves_in_the_root_is_not_a_change_to_it(project):
    project.kind("count", "{'files': len(glob.glob('*.csv'))}", "import glob")
    project.declare("a: {kind: count}")
    project.build()
    assert project.build() == ([], [])
    project.write("new.csv", "1")
    project.build()
    assert project.results("a") == {"files": 1}


def test_files_read_on_threads_are_all_seen(project):
    prelude = "from concurrent.futures import ThreadPoolExecutor\nfrom pathlib import Path"
    project.kind(
        "reads", "{'n': len([*ThreadPoolExecutor(8).map(Path.read_bytes, Path('d').iterdir())])}", prelude
    )
    for number in range(40):
        project.write(f"d/{number}.bin", bytes(200_000))
    project.declare("a: {kind: reads}")
    project.build()
    assert project.read("figures/figures.lock").count(".bin") == 40


def test_inputs_are_followed_into_a_linked_folder(project):
    project.kind("one", "{}")
    project.write("../elsewhere/x.h5", "old")
    project.write("data/other.h5", "other")
    (project.root / "data/linked").symlink_to(project.root.parent / "elsewhere")
    project.declare("a: {kind: one, inputs: data}")
    project.build()
    project.write("../elsewhere/x.h5", "new")
    assert project.build()[0] == ["a"]
    project.declare("a: {kind: one, inputs: data/**.h5}")
    assert project.refused().startswith("experiments/all.yaml:1:24: ")


def test_with_no_cache_to_write_to_the_build_succeeds_and_prunes_nothing(decay):
    shutil.rmtree(decay.root / ".figwright")
    decay.write(".figwright", "Not a folder.")
    decay.declare("halves: {kind: decay, settings: {steps: 3}}")
    assert decay.build() == ([], [])
    assert decay.results("thirds")


@pytest.mark.parametrize(
    ("prelude", "old", "new"),
    [
        ("import numpy as np\nnoise = np.random.rand(3)\nx = np.random.rand()", "(3)", "(4)"),
        ("import heapq\nx = [1, 2]\nfirst = 0", "first = 0", "first = heapq.heappop(x)"),
    ],
)
def test_an_assignment_counts_if_it_changes_what_is_measured(project, prelude, old, new):
    project.kind("given", "{'x': x}", prelude)
    project.declare("a: {kind: given}")
    project.build()
    before = project.results("a")
    project.edit("experiments/kinds/given.py", old, new)
    project.build()
    assert project.results("a") != before


def test_a_helper_is_followed_into_folders_that_are_no_packages(project):
    project.write("experiments/kinds/lib/physics/constants.py", "C = 1")
    project.kind("given", "{'x': C}", "from lib.physics.constants import C")
    project.declare("a: {kind: given}")
    project.build()
    project.edit("experiments/kinds/lib/physics/constants.py", "1", "2")
    project.build()
    assert project.results("a") == {"x": 2}


def test_a_database_that_is_opened_by_its_address_is_an_input(project):
    project.write("data/my.db", b"")
    project.kind(
        "given", "{'x': sqlite3.connect('file:data/my.db?mode=ro', uri=True).close()}", "import sqlite3"
    )
    project.declare("a: {kind: given}")
    project.build()
    project.write("data/my.db", b"other")
    assert project.build()[0] == ["a"]


def test_drawing_with_pyplot_is_refused_and_publishes_no_empty_figure(decay):
    decay.edit("experiments/kinds/decay.py", "figure.subplots()", "plt.subplots()[1]")
    decay.edit("experiments/kinds/decay.py", "import figwright", "import figwright, matplotlib.pyplot as plt")
    assert "figure.subplots()" in decay.refused()


def test_text_pasted_from_elsewhere_is_read_or_its_fault_is_named(project):
    project.write("templates/essays/essay.md", b"---\rtitle: Old line ends\r---\rRead.\r")
    project.build()
    assert "Read." in project.text()
    project.write("config.yaml", "title:\xa0Pasted\nseed: 1\n")
    assert "no-break space" in project.refused()


def test_a_compiled_helper_is_an_input_of_every_run_that_imports_it(project):
    extension = Path(markupsafe._speedups.__file__)
    helper = f"experiments/kinds/native/{extension.name}"
    project.write(helper, extension.read_bytes())
    project.kind("given", "{}", "import native._speedups")
    project.declare("a: {kind: given}\nb: {kind: given}")
    project.build()
    (project.root / helper).unlink()
    project.write(helper, extension.read_bytes() + b"\0")
    assert project.build()[0] == ["a", "b"]


@pytest.mark.parametrize("pool", ["multiprocessing.Pool", "concurrent.futures.ProcessPoolExecutor"])
def test_a_kind_may_give_its_own_functions_to_a_pool_of_processes(project, pool):
    prelude = f"""
        import multiprocessing, concurrent.futures
        def square(n): return n * n
        def squares():
            with {pool}(2) as pool:
                return list(pool.map(square, range(3)))
    """
    project.kind("pooled", "{'all': squares()}", prelude)
    project.declare("a: {kind: pooled, time_limit: 20}")
    project.build()
    assert project.results("a") == {"all": [0, 1, 4]}


def test_lazy_imports_type_aliases_and_template_strings_are_followed(project):
    project.write("experiments/kinds/helper.py", "K = 1\nJ = 2")
    prelude = """
        lazy import helper
        lazy from helper import J
        type Unused = int
    """
    project.kind("modern", "frozendict(k=helper.K, j=t'{J}'.values[0])", prelude)
    project.declare("a: {kind: modern}")
    project.build()
    project.edit("experiments/kinds/modern.py", "Unused = int", "Unused = str")
    assert project.build() == ([], [])
    for old, new, results in (("K = 1", "K = 3", {"k": 3, "j": 2}), ("J = 2", "J = 4", {"k": 3, "j": 4})):
        project.edit("experiments/kinds/helper.py", old, new)
        project.build()
        assert project.results("a") == results
