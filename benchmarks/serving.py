"""From a save to the refreshed page under `figwright serve`, in units of Y."""

import json
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.commands import append, cheap_project, figwright, yardstick
from benchmarks.timing import figure, print_table

ROUNDS = 7
PAUSE = 1.5
EDITS = (
    ("prose", "templates/essays/essay0.md", "More. ", 0.3),
    ("a setting", "experiments/topic0.yaml", "1", 1),
)
_open = build_opener(ProxyHandler({})).open


def finished_drafts(address: str) -> Iterator[str]:
    """Each new version of the draft, as an open page hears of it."""
    last = None
    with _open(f"{address}.figwright/changes") as stream:
        for line in stream:
            news = json.loads(line.removeprefix(b"data:")) if line.startswith(b"data:") else None
            if news and not news["busy"] and news["version"] != last:
                yield (last := news["version"])


def wait_after_saving(file: Path, text: str, address: str, drafts: Iterator[str]) -> float:
    """Until the new page has arrived. The browser's own layout is not counted."""
    time.sleep(PAUSE)
    start = time.perf_counter()
    append(file, text)
    next(drafts)
    _open(f"{address}essay0.html").read()
    return time.perf_counter() - start


def run() -> None:
    rows, unit = [], yardstick().wall
    with tempfile.TemporaryDirectory() as folder:
        root = cheap_project(Path(folder), essays=3, figures=8)
        with subprocess.Popen(
            figwright(root, "serve", "--port", "0"), stderr=subprocess.PIPE, text=True
        ) as server:
            try:
                address = re.search(r"http://\S+", server.stderr.readline())[0]
                next(drafts := finished_drafts(address))
                for name, file, text, target in EDITS:
                    wait = min(wait_after_saving(root / file, text, address, drafts) for _ in range(ROUNDS))
                    rows.append((name, figure(wait), figure(wait / unit), target))
            finally:
                server.terminate()
                server.communicate()
    print(f"Y is {figure(unit)} s of wall time. The project has 3 essays and 24 figures.")
    print_table(("Edited", "Wall, s", "Wall, Y", "Target, Y"), rows)
