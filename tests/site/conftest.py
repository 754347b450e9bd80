import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from projects import DECAY, Project

from figwright.build import pipeline
from figwright.build.progress import Progress
from figwright.build.workspace import Workspace, writing
from figwright.pages.site.assembly import Site
from figwright.pages.site.publishing import publish

SAMPLE = Path(__file__).with_name("sample")


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as launched:
        yield launched


@pytest.fixture(scope="session")
def visitor(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def tab(visitor):
    """One tab serves every test, since a new one costs a process. No page may throw."""
    errors = []
    visitor.on("pageerror", note := lambda error: errors.append(error))
    visitor.set_viewport_size({"width": 1280, "height": 720})
    visitor.emulate_media(media="screen", color_scheme="light")
    yield visitor
    visitor.remove_listener("pageerror", note)
    if visitor.url != "about:blank":
        visitor.evaluate("localStorage.clear()")
    visitor.goto("about:blank")
    assert not errors


@pytest.fixture(scope="session")
def sample(tmp_path_factory, warm_workers):
    """A small built project that uses all that a page can have. Tests leave it as it is."""
    project = Project(tmp_path_factory.mktemp("sample"))
    shutil.copytree(SAMPLE, project.root, dirs_exist_ok=True)
    project.write("experiments/kinds/decay.py", DECAY)
    with writing(project.root, Progress()) as workspace:
        pipeline.build(workspace, warm_workers)
    return project


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def address(sample):
    """The sample's site, served under a sub-path."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=sample.root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()


@pytest.fixture(scope="session")
def our_site(tmp_path_factory):
    """figwright's own essays, written from the committed records with nothing measured."""
    workspace, folder = Workspace(Path(__file__).parents[2]), tmp_path_factory.mktemp("ours")
    site = Site(workspace.root, workspace.project, workspace.lock.outputs(), set(), None)
    publish(folder, {name: file for name, file in site.files.items() if "/" not in name or "fonts" in name})
    return folder
