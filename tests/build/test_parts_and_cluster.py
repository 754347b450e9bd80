"""A kind in parts, and the same work on real dask processes on loopback."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from projects import DECAY, Project, until

SQUARES = """
    import os, pathlib, time
    def square(n):
        if gate := os.environ.get("GATE"):
            print(n, file=open(gate + ".log", "a"), flush=True)
            while n == 3 and not os.path.exists(gate):
                time.sleep(0.02)
        return n * n * int(pathlib.Path("data", "k" + ".txt").read_text())
"""


@pytest.fixture
def squares(tmp_path):
    project = Project(tmp_path / "project")
    project.write("data/k.txt", "1")
    project.kind("squares", "{'all': figwright.spread(square, range(6)), 'luck': rng.random()}", SQUARES)
    project.declare("a: {kind: squares, claims: [{says: It is a share, check: luck < 1}]}")
    return project


def parts_begun(gate):
    log = gate.with_suffix(".log")
    return log.read_text().split() if log.exists() else []


def test_parts_resume_after_a_kill_and_their_files_are_watched(squares, tmp_path):
    gate = tmp_path / "gate"
    with subprocess.Popen(squares.command("build", "-j", "1"), env=os.environ | {"GATE": str(gate)}) as build:
        until(lambda: "3" in parts_begun(gate))
        build.kill()
    gate.touch()
    assert squares.shell("build", "-j", "1", GATE=str(gate)).status == 0
    assert parts_begun(gate) == list("0123345")
    assert squares.results("a")["all"] == [0, 1, 4, 9, 16, 25]
    assert not squares.snapshot(".figwright/unfinished")
    squares.write("data/k.txt", "2")
    assert squares.run("status").out == "a: data/k.txt changed\n"


def test_other_seeds_resume_after_a_kill(project, tmp_path):
    prelude = """
        import os, time
        def draw_at(seed):
            print(seed, file=open(os.environ["GATE"] + ".log", "a"), flush=True)
            while seed == 1003 and not os.path.exists(os.environ["GATE"]):
                time.sleep(0.02)
    """
    project.kind("die", "{'k': 1, 'no': draw_at(rng.bit_generator.seed_seq.entropy)}", prelude)
    project.declare("a: {kind: die, claims: [{says: One, check: k == 1}]}")
    gate, verify = tmp_path / "gate", ("verify", "--seeds", "3", "-j", "1")
    with subprocess.Popen(project.command(*verify), env=os.environ | {"GATE": str(gate)}) as first:
        until(lambda: "1003" in parts_begun(gate) and len(project.snapshot(".figwright/unfinished")) == 2)
        first.kill()
    gate.touch()
    assert "3 of 3" in project.shell(*verify, GATE=str(gate)).out
    assert sorted(parts_begun(gate)) == ["0", "0", "1001", "1002", "1003", "1003"]


@contextmanager
def dask(folder, *arguments, **environment):
    folder.mkdir(exist_ok=True)
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | environment, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("address", ["127.0.0.1", "tls://127.0.0.1:9"])
def test_an_address_that_dask_cannot_use_is_bad_input(squares, address):
    pytest.importorskip("distributed")
    answer = squares.shell("build", "--scheduler", address)
    assert answer.status == 2 and answer.err.startswith(f"the scheduler at {address} cannot be used")


def test_a_cluster_gives_the_local_records_though_a_worker_is_killed(squares, tmp_path):
    pytest.importorskip("distributed")
    squares.write("experiments/kinds/decay.py", DECAY)
    squares.write("data/large.bin", bytes(11_000_000))
    squares.write("experiments/more.yaml", "b: {kind: decay, vary: {steps: [1, 2]}}")
    assert squares.shell("build").status == 0
    local, gate, card = squares.snapshot("figures"), tmp_path / "gate", tmp_path / "scheduler.json"
    shutil.rmtree(squares.root / "figures")

    def worker(name, **environment):
        options = (
            "--no-nanny",
            "--nthreads",
            "1",
            "--local-directory",
            ".",
            "--dashboard-address",
            "127.0.0.1:0",
        )
        return dask(tmp_path / name, "worker", address, *options, **environment)

    options = ("--port", "0", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", str(card))
    with dask(tmp_path / "scheduler", "scheduler", *options):
        until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        with subprocess.Popen(squares.command("build", "--scheduler", address)) as build:
            with worker("doomed", GATE=str(gate)):
                until(lambda: "3" in parts_begun(gate))
            # It claims another version of a library that only the last experiment below imports.
            (other := tmp_path / "site-packages/pooch-0.1.dist-info").mkdir(parents=True)
            (other / "METADATA").write_text("Name: pooch\nVersion: 0.1\n")
            with worker("second", PYTHONPATH=os.pathsep.join([str(other.parent), *sys.path[1:]])):
                assert build.wait(120) == 0
                assert squares.snapshot("figures") == local

                squares.write("stays_here.txt", "")
                squares.kind("homely", "{'files': len(os.listdir())}", "import os")
                squares.write("experiments/more.yaml", "b: {kind: homely}")
                [said] = squares.shell("build", "--scheduler", address).err.splitlines()
                assert "not the same on the cluster" in said

                squares.kind("homely", "{'name': pooch.__name__}", "import pooch")
                answer = squares.shell("build", "--scheduler", address)
                assert answer.status == 2 and "is refused: it has pooch 0.1" in answer.err
