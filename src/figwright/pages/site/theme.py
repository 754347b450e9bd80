"""The theme's files. One of the same name in a project's templates/ takes its place."""

from pathlib import Path

from figwright.palette import DARK, LIGHT
from figwright.project.essays import ESSAYS, TEMPLATES

THEME = Path(__file__).parent.parent / "theme"
LAYOUT_SUFFIXES = (".html", ".xml", ".jinja")


def theme_files(root: Path) -> tuple[dict[str, Path], dict[str, Path]]:
    """The layouts, and the files that are copied into the site, by name."""
    layouts, copied = {}, {}
    for folder in (THEME, root / TEMPLATES):
        for path in _files_below(folder, skipping=root / ESSAYS):
            name = path.relative_to(folder).as_posix()
            if path.suffix in LAYOUT_SUFFIXES and not name.startswith("static/"):
                layouts[f"theme/{name}" if folder == THEME else name] = path
            elif folder == THEME or name in copied or name.startswith("static/"):
                copied[name] = path
    return layouts, copied


def palette_css() -> bytes:
    colours = "".join(f"  --{role}: light-dark({LIGHT[role]}, {DARK[role]});\n" for role in LIGHT)
    return f":root {{\n{colours}}}\n".encode()


def _files_below(folder: Path, skipping: Path) -> list[Path]:
    found = []
    for path in sorted(folder.iterdir()) if folder.is_dir() and folder != skipping else []:
        if not path.name.startswith("."):
            found += _files_below(path, skipping) if path.is_dir() else [path]
    return found
