"""Builds killed at random moments. KILLS=200 in the environment makes it a long soak."""

import os
import random
import shutil
import subprocess
import time

from projects import DECAY


def test_a_killed_build_leaves_whole_files_and_the_next_gives_the_undisturbed_bytes(project, tmp_path):
    project.write("experiments/kinds/decay.py", DECAY)
    project.declare("a: {kind: decay, vary: {steps: [1, 2, 3]}}\ngone: {kind: decay}")
    project.essay("{{ figure(a) }}")
    project.build()
    old = project.snapshot("figures", "site")
    project.declare("a: {kind: decay, settings: {rate: 0.1}, vary: {steps: [2, 3, 4]}}")
    shutil.copytree(project.root, tmp_path / "before")

    def attempt(seconds):
        """The clock starts at the first result, since nothing is written before that."""
        shutil.rmtree(project.root)
        shutil.copytree(tmp_path / "before", project.root)
        with subprocess.Popen(project.command("build"), stderr=subprocess.PIPE) as build:
            build.stderr.readline()
            started = time.monotonic()
            try:
                build.wait(seconds)
            except subprocess.TimeoutExpired:
                build.kill()
        return time.monotonic() - started

    duration, new, chance = attempt(None), project.snapshot("figures", "site"), random.Random(0)
    for _ in range(int(os.environ.get("KILLS", "2"))):
        # Pages are written at the very end, so half of the kills aim there.
        attempt(duration * chance.uniform(chance.choice([0, 0.85]), 1))
        for name, content in project.snapshot("figures", "site").items():
            if "/." not in name and not name.endswith(".lock"):
                assert content in (old.get(name), new.get(name)), name
        project.build()
        assert project.snapshot("figures", "site") == new
