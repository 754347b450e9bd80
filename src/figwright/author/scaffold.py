"""Writing a project from template files, and never over a file of the user's."""

import json
from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path

from figwright.project.files import replace_files
from figwright.project.problems import Problems, bad_input

# The hash of each file as it was written. Only a file that still has it may be replaced.
MANIFEST = ".diagnosis.json"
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


def rewrite_diagnosis(out: Path, contents: Mapping[str, bytes | None]) -> None:
    """Replace the files of the last diagnosis with these, unless the user has changed one. None removes."""
    try:
        ours = dict(json.loads((out / MANIFEST).read_bytes()))
    except FileNotFoundError, TypeError, ValueError:
        ours = {}
    present = [name for name in contents if (out / name).exists()]
    for name in present:
        if sha256((out / name).read_bytes()).hexdigest() != ours.get(name):
            raise bad_input(
                None,
                f"{out / name} has been edited, so it was not replaced. Name a new folder with --out, or "
                f"build this one as it is: figwright -C {out} build",
            )
    kept = {name: content for name, content in contents.items() if content is not None}
    ours |= {name: sha256(content).hexdigest() for name, content in kept.items()}
    for name in set(present) - set(kept):
        (out / name).unlink()
    manifest = {MANIFEST: json.dumps(ours, indent=2, sort_keys=True).encode() + b"\n"}
    replace_files({out / name: content for name, content in (kept | manifest).items()})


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
