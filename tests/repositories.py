"""Git around a test project, with none of the user's own configuration."""

import os
import subprocess
from pathlib import Path

ATTRIBUTES = (Path(__file__).parent.parent / ".gitattributes").read_text()
_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_NAME": "A test" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "test@example.org" for who in ("AUTHOR", "COMMITTER")},
}


def git(folder, *arguments):
    done = subprocess.run(
        ["git", *arguments], cwd=folder, env=os.environ | _ENVIRONMENT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def commit(project):
    git(project.root, "add", "--all")
    git(project.root, "commit", "--quiet", "--allow-empty", "--message", "A change")


def start(project, top=None):
    """Build the project and commit it, in a repository at `top` or else at its root."""
    project.write(".gitattributes", ATTRIBUTES)
    project.write(".gitignore", ".figwright/\nsite/\n__pycache__/\n")
    project.build()
    git(top or project.root, "init", "--quiet", "--initial-branch=main")
    commit(project)
    return project


def diffed(project, *arguments):
    """Build, and return what a diff prints, with runs of spaces made single."""
    project.build()
    answer = project.run("diff", *arguments)
    assert answer.status == 0, answer.err
    return "\n".join(" ".join(line.split()) for line in answer.out.splitlines())


def returning(project, old, new, declaration="one: {kind: given}"):
    """A committed experiment whose results are `old`, with its kind since changed to return `new`."""
    project.kind("given", old)
    project.declare(declaration)
    start(project)
    project.kind("given", new)
    return project
