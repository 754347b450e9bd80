"""Writing the site. Its manifest says which files are the build's, and what each was made from."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from figwright.project.files import ABSENT, Folder, digest, file_digest, remove_empty_folders, replace_files
from figwright.project.problems import Place, Problems

MANIFEST = ".manifest.json"


class SiteFile(NamedTuple):
    key: str
    """A digest of everything that the content depends on."""
    make: Callable[[], bytes]


def publish(site: Path, files: dict[str, SiteFile]) -> int:
    """Make every file that is out of date before writing any. Returns how many were written."""
    old = _manifest(site)
    manifest, changed, problems = {}, {}, Problems()
    for name, file in sorted(files.items()):
        found = file_digest(f"{site}/{name}")
        if old.get(name) == f"{file.key} {found}":
            manifest[name] = old[name]
            continue
        with problems.gathered():
            content = file.make()
            manifest[name] = f"{file.key} {digest(content)}"
            if digest(content) != found:
                changed[site / name] = content
                if found != ABSENT and name not in old:
                    message = "the build needs this name, but did not write this file. Move it away."
                    problems.add(Place(f"{site.name}/{name}"), message)
    problems.stop_if_any()
    if manifest.keys() - old.keys():
        # Claimed first, so that what a killed build leaves is still known to be ours.
        _write_manifest(site, dict.fromkeys(manifest, "") | old)
    replace_files(changed)
    for name in old.keys() - manifest.keys():
        (site / name).unlink(missing_ok=True)
        remove_empty_folders((site / name).parent, site)
    if manifest != old:
        _write_manifest(site, manifest)
    return len(changed)


def _manifest(site: Path) -> dict[str, str]:
    try:
        listed = dict(json.loads(Folder(site).read(MANIFEST) or b"{}"))
    except ValueError, TypeError:
        return {}
    return {
        name: made for name, made in listed.items() if not name.startswith("/") and "/../" not in f"/{name}/"
    }


def _write_manifest(site: Path, manifest: dict[str, str]) -> None:
    replace_files({site / MANIFEST: json.dumps(manifest, separators=(",\n", ": ")).encode()})
