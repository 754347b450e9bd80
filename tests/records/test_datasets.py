"""Data sets are fetched from a server that the test runs on the loopback address."""

import json
import socket
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from projects import Project

from figwright import BadInput
from figwright.records.datasets import Dataset, DataUnavailable

CONTENT = b"1,2,3\n" * 1000


class Files(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.send_response(404 if self.path == "/gone.csv" else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"/cut.csv": CONTENT[:100], "/other.csv": CONTENT[::-1]}.get(self.path, CONTENT))

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("pooch.os_cache", lambda _: tmp_path / "cache")
    monkeypatch.delenv("FIGWRIGHT_DATA", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "cache"


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Files) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def declared(port, name):
    return Dataset("catch", f"http://127.0.0.1:{port}/{name}", sha256(CONTENT).hexdigest(), "Us", "CC0")


def test_a_data_set_is_downloaded_once(server):
    dataset = declared(server.server_port, "whole.csv")
    assert dataset.fetch().read_bytes() == dataset.fetch().read_bytes() == CONTENT
    assert server.requests == ["/whole.csv"]


def test_the_data_folder_comes_first_and_is_checked_too(server, tmp_path, monkeypatch):
    monkeypatch.setenv("FIGWRIGHT_DATA", str(tmp_path))
    (tmp_path / "my file.csv").write_bytes(CONTENT)
    assert declared(server.server_port, "my%20file.csv?raw=1").fetch() == tmp_path / "my file.csv"
    (tmp_path / "my file.csv").write_bytes(CONTENT[:-1])
    with pytest.raises(BadInput, match='is not the data set "catch": its sha256 is'):
        declared(server.server_port, "my%20file.csv").fetch()
    assert server.requests == []


@pytest.mark.parametrize(
    ("name", "message", "unavailable"),
    [
        ("other.csv", f"sha256 is {sha256(CONTENT[::-1]).hexdigest()}", False),
        ("cut.csv", "the download broke off.*FIGWRIGHT_DATA", True),
        ("gone.csv", "the server answered 404.*FIGWRIGHT_DATA", True),
    ],
)
def test_a_bad_download_says_why_and_is_not_kept(server, cache, name, message, unavailable):
    with pytest.raises(BadInput, match=message) as caught:
        declared(server.server_port, name).fetch()
    assert isinstance(caught.value, DataUnavailable) == unavailable
    assert not [path for path in cache.rglob("*") if path.is_file()]


def test_with_no_network_the_message_says_where_to_put_the_file():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(DataUnavailable, match=r"no connection.* Put whole\.csv in a folder"):
            declared(deaf.getsockname()[1], "whole.csv").fetch()


def test_a_build_that_cannot_get_its_data_leaves_the_records_untouched(server, tmp_path):
    project = Project(tmp_path / "project")

    def build(dataset, cache):
        fields = {key: getattr(dataset, key) for key in ("url", "sha256", "credit", "licence")}
        project.write("config.yaml", json.dumps({"title": "A test", "datasets": {"catch": fields}}))
        return project.shell("build", "-j1", XDG_CACHE_HOME=str(tmp_path / cache))

    project.kind("size", '{"bytes": figwright.data("catch").stat().st_size}')
    project.declare("size: {kind: size}")
    assert build(declared(server.server_port, "whole.csv"), "first").status == 0
    before = project.snapshot("figures/size", "site")
    project.declare("size: {kind: size, seed: 1}")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for port, name, message in [
            (server.server_port, "other.csv", "its sha256 is"),
            (server.server_port, "cut.csv", "broke off"),
            (deaf.getsockname()[1], "whole.csv", "no connection"),
        ]:
            answer = build(declared(port, name), "second")
            assert answer.status == 2 and message in answer.err and "Traceback" not in answer.err
            assert project.snapshot("figures/size", "site") == before
