"""`make bench`, or `make bench ONLY="als edit_loop"`: each benchmark in turn, as one Markdown report."""

import importlib
import pkgutil
import sys

import benchmarks
from benchmarks.timing import machine


def main(chosen: list[str]) -> None:
    names = [found.name for found in pkgutil.iter_modules(benchmarks.__path__) if found.name != "__main__"]
    modules = {name: importlib.import_module(f"benchmarks.{name}") for name in names}
    runnable = {name: module for name, module in modules.items() if hasattr(module, "run")}
    if unknown := set(chosen) - runnable.keys():
        sys.exit(f"there is no benchmark {', '.join(sorted(unknown))}. Choose from: {', '.join(runnable)}.")
    print(f"# Benchmarks\n\n{machine()}\n")
    for name in chosen or [name for name, module in runnable.items() if not hasattr(module, "ON_REQUEST")]:
        print(f"## {name}\n", flush=True)
        runnable[name].run()


main(sys.argv[1:])
