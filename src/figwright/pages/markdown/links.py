"""Where a link or an image in an essay leads."""

import posixpath
import re
from typing import NamedTuple
lazy from urllib.parse import quote, unquote, urlsplit

from figwright.project.essays import ESSAYS


class Link(NamedTuple):
    page: str = ""
    """A page of the site. With no file either, the link stays on its own page."""
    file: str = ""
    """A file of the project, which is copied into the site."""
    anchor: str = ""

    @property
    def target(self) -> str:
        return f"files/{self.file.removeprefix(ESSAYS + '/')}" if self.file else self.page

    @property
    def href(self) -> str:
        return (self.target and f"~/{quote(self.target)}") + (self.anchor and f"#{quote(self.anchor)}")


def relative_link(href: str) -> Link | None:
    """None for an address outside the site."""
    if href.startswith("//") or ":" in href.partition("/")[0].partition("#")[0]:
        return None
    parts = urlsplit(href)
    path, anchor = unquote(parts.path), unquote(parts.fragment)
    if not path:
        return Link(anchor=anchor)
    if path.endswith((".md", ".html")):
        return Link(page=posixpath.splitext(posixpath.normpath(path))[0] + ".html", anchor=anchor)
    return Link(file=posixpath.normpath(posixpath.join(ESSAYS, path)), anchor=anchor)


def slug(text: str) -> str:
    return re.sub(r"[\s-]+", "-", re.sub(r"[^\w\s-]", "", text.lower())).strip("-")
