import signal

import pytest
from projects import DECAY, Project

from figwright.build import executor

_SUBMIT = executor.Executor.submit
_BUILT_DECAY = {}

# A shell starts a background job with Ctrl-C ignored, and the commands that tests interrupt inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def warm_workers():
    with executor.Executor(1) as workers:
        yield workers


@pytest.fixture
def project(tmp_path, warm_workers, monkeypatch):
    """An empty project. Its builds borrow one shared worker, since starting one is most of their time."""
    monkeypatch.setattr(executor.Executor, "submit", lambda _, *task: _SUBMIT(warm_workers, *task))
    return Project(tmp_path / "a project")


@pytest.fixture
def decay(project):
    """A built project: two experiments of a kind of its own, and an essay that shows one."""
    project.write("experiments/kinds/decay.py", DECAY)
    project.declare("""
        halves:
          kind: decay
          settings: {steps: 3}
        thirds:
          kind: decay
          settings: {rate: 0.3}
    """)
    project.essay("What is left is {{ halves.final }}.\n\n{{ figure(halves) }}\n")
    if not _BUILT_DECAY:
        project.build()
        _BUILT_DECAY.update(project.snapshot("figures", "site", ".figwright"))
    for name, content in _BUILT_DECAY.items():
        project.write(name, content)
    return project
