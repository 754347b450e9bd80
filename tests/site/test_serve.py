"""`serve` as a process of its own, on a copy of the sample project and of figwright's source."""

import http.client
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from projects import Project

from figwright.author.serving import builder_process, watcher
from figwright.author.serving.server import Server
from figwright.author.serving.state import Draft
from figwright.build.progress import Progress
from figwright.project.files import PACKAGE
from figwright.project.problems import Failure

PATIENCE = 60
NO_PROBLEMS = "<p hidden></p><style>"
ESSAY, DECLARED = "templates/essays/halving.md", "experiments/all.yaml"


class Served(Project):
    address = ""

    def get(self, path, **headers):
        connection = http.client.HTTPConnection(urlsplit(self.address).netloc, timeout=PATIENCE)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read().decode()

    def wait_for(self, text, page="/halving.html"):
        deadline = time.monotonic() + PATIENCE
        while text not in (found := self.get(page)[1]):
            assert time.monotonic() < deadline, found[-2000:]
            time.sleep(0.05)
        return found


@pytest.fixture(scope="module")
def served(sample, tmp_path_factory):
    project = Served(tmp_path_factory.mktemp("served") / "a project")
    shutil.copytree(sample.root, project.root, dirs_exist_ok=True)
    shutil.copytree(PACKAGE, project.root.parent / "figwright")
    # One built-in kind will do, and describing fifty would be most of the time here.
    for kind in (project.root.parent / "figwright/kinds").glob("[a-z]*.py"):
        kind.unlink()
    project.write(
        "../figwright/kinds/constant.py", 'def measure(settings, rng):\n    return {"answer": 41041}\n'
    )
    environment = os.environ | {"PYTHONPATH": str(project.root.parent)}
    command = project.command("serve", "--port", "0")
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            project.address = re.search(r"http://\S+", process.stderr.readline())[0]
            project.wait_for("marmalade")
            yield project
            assert project.snapshot("site") == sample.snapshot("site")
            process.send_signal(signal.SIGINT)
            # The stream ends only when the builder and its workers have ended too.
            assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
            assert process.returncode == 0
        finally:
            process.kill()


def test_it_listens_on_loopback_and_shows_drafts(served):
    assert served.address.startswith("http://127.0.0.1:")
    assert "zeppelin" in served.get("/unfinished.html")[1]


@pytest.mark.parametrize(
    "path",
    ["/../../config.yaml", "/%2e%2e/memo", "/config.yaml", "/.manifest.json", "/fonts/", "/%00", "/fonts"],
)
def test_it_serves_nothing_but_the_draft(served, path):
    assert served.get(path)[0] == 404


def test_a_foreign_host_is_refused(served):
    assert served.get("/", Host="localhost:8000")[0] == 200
    for host in ("example.org", "localhost.example.org", "[", ""):
        assert served.get("/", Host=host)[0] == 403


def test_an_ipv6_socket_knows_its_ipv4_address(tmp_path):
    try:
        server = Server(tmp_path, Draft(), "::ffff:127.0.0.2", 0)
    except Failure:
        pytest.skip("this machine has no such address")
    with server:
        threading.Thread(target=server.handle_request).start()
        (visitor := Served(tmp_path)).address = f"http://127.0.0.2:{server.server_address[1]}"
        assert visitor.get("/.figwright/live.js")[0] == 200


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_cannot_be_watched_is_named(tmp_path, monkeypatch):
    def builder_that_saves_it(*_):
        (tmp_path / os.fsdecode(b"caf\xe9")).touch()
        return Mock()

    monkeypatch.setattr(watcher, "BuilderProcess", builder_that_saves_it)
    with pytest.raises(Failure, match=r"no longer be watched.*caf"):
        watcher.follow(tmp_path, Draft(), Progress())


def test_a_port_in_use_and_a_folder_with_no_project_are_refused(served, tmp_path):
    answer = served.run("serve", "--port", str(urlsplit(served.address).port))
    assert (answer.status, "Change --port" in answer.err) == (2, True)
    (nowhere := Project(tmp_path)).root.joinpath("config.yaml").unlink()
    assert "this is not a project" in nowhere.run("serve").err


def test_the_page_keeps_its_place_through_prose_style_and_a_false_claim(served, tab):
    def assert_in_place():
        assert tab.evaluate("scrollY") == 400
        expect(tab.locator("figcaption p:visible")).to_contain_text("After 4 steps")

    wait = {"timeout": PATIENCE * 1000}
    tab.goto(f"{served.address}halving.html")
    tab.get_by_role("slider").press("End")
    tab.evaluate("document.fonts.ready.then(() => { scrollTo(0, 400); window.unreloaded = true })")

    served.edit(ESSAY, "marmalade", "quince")
    expect(tab.locator("article")).to_contain_text("quince", **wait)
    assert tab.evaluate("window.unreloaded")
    assert_in_place()

    served.edit(DECLARED, "rate: 0.5", "rate: 2")
    expect(tab.get_by_role("alert")).to_contain_text("Less is left than at first", **wait)
    expect(tab.locator("figcaption p:visible")).to_contain_text("16 is left")
    served.edit(DECLARED, "rate: 2", "rate: 0.5")
    expect(tab.get_by_role("alert")).to_have_count(0, **wait)

    served.write(
        "templates/style.css", (PACKAGE / "pages/theme/style.css").read_text() + "h1 { color: teal }"
    )
    expect(tab.locator("h1")).to_have_css("color", "rgb(0, 128, 128)", **wait)
    expect(tab.locator("figcaption p:visible")).to_contain_text("After 4 steps")
    assert_in_place()


def test_an_error_shows_over_the_last_good_draft_until_it_is_mended(served):
    served.edit(ESSAY, "{{ halves.final }}", "{{ halves['<b>'] }}")
    page = served.wait_for(f"{ESSAY}:9:19")
    assert "After three steps" in page and "<b>" not in page.partition("</html>")[2]
    served.edit(ESSAY, "{{ halves['<b>'] }}", "{{ halves.final }}, mended,")
    assert "mended" in served.wait_for(NO_PROBLEMS)


def test_warm_workers_never_run_old_code_and_no_record_is_pruned(served):
    served.kind("own", '{"answer": helper.ANSWER}', "import helper")
    served.write("experiments/kinds/helper.py", "ANSWER = 51051")
    served.write("experiments/more.yaml", "own: {kind: own}\nbuilt_in: {kind: constant}\n")
    served.wait_for("41041", "/experiments/built_in.html")
    served.edit("experiments/kinds/helper.py", "51051", "52052")
    served.wait_for("52052", "/experiments/own.html")
    served.edit("../figwright/kinds/constant.py", "41041", "42042")
    served.wait_for("42042", "/experiments/built_in.html")
    (served.root / "experiments/more.yaml").unlink()
    served.wait_for("no such page", "/experiments/own.html")
    assert served.results("own") == {"answer": 52052}


def test_mending_a_run_that_would_take_for_ever_need_not_wait_for_it(served):
    served.kind("waiting", '{"answer": time.sleep(600)}', "import time")
    served.write("experiments/waiting.yaml", "waiting: {kind: waiting}\n")
    time.sleep(builder_process.PATIENCE_SECONDS + 1)
    served.edit("experiments/kinds/waiting.py", "time.sleep(600)", "61061")
    served.wait_for("61061", "/experiments/waiting.html")
