"""Writing a project from template files."""

import json
from importlib.metadata import distribution
from pathlib import Path

from figwright.project.files import replace_files
from figwright.project.problems import Problems

_HERE = Path(__file__).parent


def template(name: str) -> dict[str, bytes]:
    """The files below a folder of this package. `dot-x` stands for `.x`, which git would act on here."""
    folder = _HERE / name
    paths = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix().replace("dot-", "."): path.read_bytes() for path in paths}


def housekeeping() -> dict[str, bytes]:
    """What every project has, whatever it is about: a Makefile, its requirements, and git's settings."""
    return template("housekeeping") | {"requirements.txt": _requirements().encode()}


def write_project(root: Path, files: dict[str, bytes]) -> None:
    """Writes nothing at all if one of the files is there already."""
    problems = Problems()
    for path in sorted(root / name for name in files):
        if path.exists() or path.is_symlink():
            problems.add(None, f"{path} exists already, and is never overwritten. Choose another folder.")
    problems.stop_if_any()
    replace_files({root / name: content for name, content in files.items()})


def _requirements() -> str:
    """Never the bare name: figwright is on no registry, so that would install someone else's package."""
    source = json.loads(distribution("figwright").read_text("direct_url.json") or "{}")
    if "url" not in source:
        return "# Say where figwright comes from: figwright[search] @ git+https://…\n"
    address = source["url"]
    if repository := source.get("vcs_info"):
        address = f"{repository['vcs']}+{address}@{repository['commit_id']}"
    if "subdirectory" in source:
        address += f"#subdirectory={source['subdirectory']}"
    return f"figwright[search] @ {address}\n"
