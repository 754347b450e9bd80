"""The web server. It serves the draft's files, with the build's problems over each page, and nothing else."""

import json
import mimetypes
import socket
import socketserver
from contextlib import suppress
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import unquote, urlsplit

from figwright.author.serving.state import DRAFT, Draft, State
from figwright.project.problems import bad_input

_LIVE, _CHANGES = "/.figwright/live.js", "/.figwright/changes"
_STYLE = Path(__file__).with_name("overlay.css").read_text()
_BLANK = (
    '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{0}</title><body><p>{0}</p></body></html>'
)
_FIRST_BUILD_SECONDS = 5
_HEARTBEAT_SECONDS = 15


class Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 64

    def __init__(self, root: Path, draft: Draft, host: str, port: int) -> None:
        self.folder, self.draft, self.host = root / DRAFT, draft, host
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), _Handler)
        except OSError as error:
            message = f"cannot listen on {host}, port {port}: {error.strerror}. Change --port or --host."
            raise bad_input(None, message) from None

    @property
    def url(self) -> str:
        host = "localhost" if self.host in ("", "0.0.0.0", "::") else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.server_address[1]}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0])
        if not self._is_addressed_to_us():
            self.send_error(HTTPStatus.FORBIDDEN, "This server does not go by that name; see --host")
        elif path == _CHANGES:
            self._stream_changes()
        elif path.endswith(("/", ".html")):
            self._send_page(path + "index.html" if path.endswith("/") else path)
        elif (content := self._read(path)) is not None:
            self._send(HTTPStatus.OK, mimetypes.guess_type(path)[0] or "application/octet-stream", content)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    do_HEAD = do_GET

    def log_message(self, format: str, *arguments: object) -> None:
        """The terminal is for the build."""

    def _is_addressed_to_us(self) -> bool:
        """Any site can point a name of its own at this address, and would then be allowed to read drafts."""
        # A socket for IPv6 takes IPv4 too, and writes such an address with this prefix.
        address = self.connection.getsockname()[0].removeprefix("::ffff:")
        ours = ("localhost", "127.0.0.1", "::1", self.server.host.lower(), address)
        with suppress(ValueError):
            return urlsplit(f"//{self.headers.get('Host', '')}").hostname in ours
        return False

    def _read(self, path: str) -> bytes | None:
        if path == _LIVE:
            return Path(__file__).with_name("live.js").read_bytes()
        if path.startswith("/") and "/." not in path:
            with suppress(OSError, ValueError):
                file = (self.server.folder / path.lstrip("/")).resolve()
                if file.is_relative_to(self.server.folder.resolve()):
                    return file.read_bytes()
        return None

    def _send_page(self, path: str) -> None:
        # The state is taken before the page is read, so a page is never older than it says.
        state = self.server.draft.wait(lambda state: state.pages or state.problems, _FIRST_BUILD_SECONDS)
        status, page = HTTPStatus.OK, self._read(path)
        if page is None and state.pages:
            status, page = HTTPStatus.NOT_FOUND, _BLANK.format("The draft has no such page.").encode()
        elif page is None:
            status = HTTPStatus.OK if state.problems else HTTPStatus.SERVICE_UNAVAILABLE
            page = _BLANK.format("There is no draft yet.").encode()
        # A browser puts what follows a page's end into its body.
        self._send(status, "text/html; charset=utf-8", page + _overlay(state).encode())

    def _stream_changes(self) -> None:
        self._send_headers(HTTPStatus.OK, "text/event-stream")
        state = self.server.draft.state
        while self.command == "GET":
            news = {"version": state.version, "busy": state.busy, "note": state.note}
            self.wfile.write(f"retry: 500\ndata: {json.dumps(news)}\n\n".encode())
            state = self.server.draft.wait(state.__ne__, _HEARTBEAT_SECONDS)

    def _send(self, status: HTTPStatus, media_type: str, content: bytes) -> None:
        self._send_headers(status, media_type, len(content))
        if self.command == "GET":
            self.wfile.write(content)

    def _send_headers(self, status: HTTPStatus, media_type: str, length: int | None = None) -> None:
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Cache-Control", "no-store")
        if length is not None:
            self.send_header("Content-Length", str(length))
        self.end_headers()


def _overlay(state: State) -> str:
    problems = f'<pre role="alert" tabindex="0">{escape(state.problems)}</pre>' if state.problems else ""
    return (
        f'<aside id="figwright-draft" aria-label="The build" data-version="{state.version}" '
        f'data-assets="{state.assets}"><p hidden></p>{problems}<style>{_STYLE}</style></aside>\n'
        f'<script type="module" src="{_LIVE}"></script>\n'
    )
