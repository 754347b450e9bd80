"""`make bench`, or `make bench ONLY="als edit_loop"`: each benchmark in turn, as one Markdown report."""

import importlib
import sys
from pathlib import Path

from benchmarks.timing import machine


def main(chosen: list[str]) -> None:
    modules = sorted(Path(__file__).parent.glob("*.py"))
    names = [
        path.stem
        for path in modules
        if "\ndef run(" in path.read_text(encoding="utf-8") and path.stem != "__main__"
    ]
    if unknown := set(chosen) - set(names):
        sys.exit(f"there is no benchmark {', '.join(sorted(unknown))}. Choose from: {', '.join(names)}.")
    print(f"# Benchmarks\n\n{machine()}\n")
    for name in chosen or names:
        print(f"## {name}\n", flush=True)
        importlib.import_module(f"benchmarks.{name}").run()


main(sys.argv[1:])
