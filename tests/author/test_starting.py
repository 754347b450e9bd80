"""From installing figwright to a first essay."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from click.testing import CliRunner
from projects import Project
from repositories import commit, git

from figwright.cli import main

REPOSITORY = Path(__file__).parents[2]
OFFLINE = ("--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir")


def call(*command, **options):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"} | options.pop(
        "env", {}
    )
    done = subprocess.run(command, env=environment, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository with what a package is built from."""
    copy = Project(tmp_path_factory.mktemp("source"))
    shutil.copytree(REPOSITORY / "src", copy.root / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore", *(p.name for p in REPOSITORY.glob("LICEN*"))):
        shutil.copy(REPOSITORY / name, copy.root)
    git(copy.root, "init", "--quiet")
    commit(copy)
    return copy.root


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_elsewhere_new_then_make_writes_a_site(source, tmp_path, origin):
    venv.create(home := tmp_path / "environment", symlinks=True)
    # The libraries are borrowed. They come later on the path than the figwright that is installed here.
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    if origin == "wheel":
        call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=source)
        address = named = next(tmp_path.glob("*.whl")).as_uri()
    else:
        address = f"git+{source.as_uri()}"
        named = f"{address}@{git(source, 'rev-parse', 'HEAD').strip()}"
    call(home / "bin/python", "-m", "pip", "install", "--no-compile", *OFFLINE, address, cwd=tmp_path)
    assert call(home / "bin/python", "-c", "import figwright; print(figwright.__file__)").startswith(
        str(home)
    )

    call(home / "bin/figwright", "new", "my notes", cwd=tmp_path)
    call("make", cwd=(notes := tmp_path / "my notes"), env={"PATH": f"{home / 'bin'}:{os.environ['PATH']}"})
    assert "Checked" in (notes / "site/first.html").read_text()
    assert (notes / "site/fonts/SourceSerif4-Regular.ttf.woff2").exists()
    assert (notes / "requirements.txt").read_text() == f"figwright[search] @ {named}\n"
    assert "merge=union" in (notes / ".gitattributes").read_text()
    assert "-r requirements.txt" in call(shutil.which("make"), "-n", cwd=notes, env={"PATH": "/usr/bin:/bin"})


def test_new_writes_nothing_where_one_of_its_files_exists(project):
    answer = project.run("new", ".")
    assert (answer.status, "config.yaml exists already" in answer.err) == (2, True)
    assert project.snapshot(".") == {"config.yaml": b"title: A test\n"}


def test_the_tutorial_can_be_followed(project, monkeypatch):
    monkeypatch.chdir(project.root)
    tutorial, printed = (REPOSITORY / "docs/tutorial.md").read_text(), ""
    for language, file, text in re.findall(
        r"^```(\w+) ?(\S*)\n(.*?)^```", tutorial, re.DOTALL | re.MULTILINE
    ):
        if file:
            Path(file).write_text(text)
        elif language == "text":
            assert all(line in printed for line in text.splitlines()), printed
        else:
            for command, *arguments in map(shlex.split, text.splitlines()):
                if command == "cd":
                    monkeypatch.chdir(*arguments)
                    continue
                result = CliRunner().invoke(main, arguments, catch_exceptions=False)
                assert result.exit_code == 0, result.output
                printed = result.output
    assert Path("newton.pdf").exists()
    schema = re.search(r"\$schema=(\S+)", Path("experiments/first.yaml").read_text())[1]
    assert "random_walk" in json.dumps(json.loads(Path("experiments", schema).read_bytes()))

    Path("experiments/rank.yaml").write_text(
        Path("experiments/rank.yaml")
        .read_text()
        .replace("{draws: 10000}", "{draws: 10000, entries: uniform}")
    )
    result = CliRunner().invoke(main, ["build"])
    assert (result.exit_code, "within sampling error of π/4" in result.output) == (1, True)
