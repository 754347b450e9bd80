"""Tiny projects for tests, and the command line run on them."""

import html
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from click.testing import CliRunner

from figwright.cli import main

DECAY = Path(__file__).with_name("decay_kind.py").read_text()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Answer(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Project:
    def __init__(self, root):
        self.root = root
        self.write("config.yaml", "title: A test\n")

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())

    def read(self, name):
        return (self.root / name).read_text()

    def edit(self, name, old, new):
        """The file keeps its timestamp, so that only its content can tell."""
        before, text = (self.root / name).stat(), self.read(name)
        assert old in text
        (self.root / name).write_text(text.replace(old, new))
        os.utime(self.root / name, ns=(before.st_atime_ns, before.st_mtime_ns))

    def kind(self, name, returns, prelude=""):
        """A kind that draws nothing and returns this expression."""
        source = f"import figwright\n{dedent(prelude)}\ndef measure(settings, rng):\n    return {returns}\n"
        self.write(f"experiments/kinds/{name}.py", source)

    def declare(self, text):
        self.write("experiments/all.yaml", text)

    def essay(self, text, name="essay", front=""):
        """Without `front`, the text starts on line 4."""
        self.write(
            f"templates/essays/{name}.md", f"---\ntitle: An essay\n{front}---\n{dedent(text).lstrip()}"
        )

    def run(self, *arguments):
        """The command, in this process and on warm workers."""
        result = CliRunner().invoke(main, ["-C", str(self.root), *arguments], catch_exceptions=False)
        return Answer(result.exit_code, result.stdout, result.stderr)

    def command(self, *arguments):
        return [sys.executable, "-m", "figwright", "-C", str(self.root), *arguments]

    def shell(self, *arguments, **environment):
        """The command in a process of its own, as a user runs it."""
        inherited = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
        done = subprocess.run(
            self.command(*arguments), env=inherited | environment, capture_output=True, text=True, timeout=120
        )
        return Answer(done.returncode, done.stdout, done.stderr)

    def build(self, *options):
        """A build that must succeed. Returns the runs that it measured, and those that it drew."""
        answer = self.run("build", "--json", *options)
        assert answer.status == 0, answer.err
        return answer.json["measured"], answer.json["drawn"]

    def refused(self, status=2):
        """A build that must fail, and leave the site as it was. Returns what it said."""
        before, answer = self.snapshot("site"), self.run("build")
        assert answer.status == status, answer.err
        assert self.snapshot("site") == before
        return answer.err

    def results(self, run):
        return json.loads(self.read(f"figures/{run}/results.json"))["results"]

    def text(self, page="essay"):
        """The words on a page."""
        markup = re.sub(r"<(svg|annotation)\b.*?</\1>", "", self.read(f"site/{page}.html"), flags=re.DOTALL)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())

    def snapshot(self, *folders):
        paths = (path for folder in folders for path in (self.root / folder).rglob("*") if path.is_file())
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}
