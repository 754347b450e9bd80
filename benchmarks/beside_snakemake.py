"""The edit loop beside Snakemake with Jinja, on the same 24 figures. It installs Snakemake."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path

from benchmarks.commands import append, cheap_project, cost, figwright, forget, write
from benchmarks.timing import figure, print_table

ON_REQUEST = True

# The rules have `run` blocks, which Snakemake keeps in its own process: its fastest way.
SNAKEFILE = """\
import json, pathlib, yaml

topics = {n: yaml.safe_load(open(f"experiments/topic{n}.yaml")) for n in "012"}
settings = {id: each["settings"] for topic in topics.values() for id, each in topic.items()}

rule all:
    input: expand("site/essay{n}.html", n=topics)

rule figure:
    output: "figures/{id}.json", "figures/{id}.svg"
    params: lambda wildcards: settings[wildcards.id]
    run:
        import numpy
        from matplotlib.figure import Figure
        values = params[0]["rate"] ** numpy.arange(params[0]["steps"] + 1)
        json.dump({"values": values.tolist(), "final": values[-1]}, open(output[0], "w"))
        figure = Figure()
        axes = figure.subplots()
        axes.semilogy(values)
        axes.set_xlabel("step")
        figure.savefig(output[1])

rule page:
    input:
        "templates/essays/essay{n}.md",
        lambda wildcards: expand("figures/{id}.json", id=topics[wildcards.n])
    output: "site/essay{n}.html"
    run:
        import jinja2, markdown_it
        names = {id: json.load(open(f"figures/{id}.json")) | {"id": id} for id in topics[wildcards.n]}
        names["figure"] = lambda record: f"![](../figures/{record['id']}.svg)"
        names["claim"] = lambda words, holds: words
        text = jinja2.Template(open(input[0]).read()).render(names)
        pathlib.Path(output[0]).write_text(markdown_it.MarkdownIt().render(text))
"""


def installed_snakemake(environment: Path) -> str:
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    shared = [f"{name}=={version(name)}" for name in ("numpy", "matplotlib", "markdown-it-py")]
    subprocess.run([environment / "bin/pip", "install", "--quiet", "snakemake", *shared], check=True)
    return str(environment / "bin/snakemake")


def rows(folder: Path, snakemake: str) -> Iterator[tuple[object, ...]]:
    ours, theirs = (cheap_project(folder / name, essays=3, figures=8) for name in ("ours", "theirs"))
    write(theirs / "Snakefile", SNAKEFILE)
    peer = [
        snakemake,
        "-s",
        str(theirs / "Snakefile"),
        "-d",
        str(theirs),
        "--cores",
        "2",
        "--force-use-threads",
    ]
    edits = {
        "from nothing": lambda root: forget(
            *(root / name for name in ("figures", "site", ".figwright", ".snakemake"))
        ),
        "nothing changed": lambda root: None,
        "prose edited": lambda root: append(root / "templates/essays/essay0.md", "More. "),
        "a setting edited": lambda root: append(root / "experiments/topic0.yaml", "1"),
    }
    for what, edit in edits.items():
        slow = cost(peer, partial(edit, theirs), 3).wall
        fast = cost(figwright(ours, "build"), partial(edit, ours), 3).wall
        yield what, figure(slow), figure(fast), f"{figure(slow / fast)}×"


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        snakemake = installed_snakemake(Path(folder, "environment"))
        peer = f"Snakemake {subprocess.check_output([snakemake, '--version'], text=True).strip()}, s"
        print_table(("Build", peer, "figwright, s", "Ratio"), rows(Path(folder), snakemake))
