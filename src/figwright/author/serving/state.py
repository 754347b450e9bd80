"""How the draft stands, shared between the threads that change it and those that wait for a change."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from figwright.project.files import CACHE, digest_of

DRAFT = f"{CACHE}/draft"


class State(NamedTuple):
    busy: bool = True
    note: str = ""
    """The last thing that the build said."""
    problems: str = ""
    pages: str = ""
    """Changes when any page does."""
    assets: str = ""
    """Changes with the styles, scripts and images, which only a full reload brings in."""

    @property
    def version(self) -> str:
        return digest_of(self.problems, self.pages, self.assets)


class Draft:
    def __init__(self) -> None:
        self.state = State()
        self._changed = threading.Condition()

    def update(self, **changes: Any) -> None:
        with self._changed:
            self.state = self.state._replace(**changes)
            self._changed.notify_all()

    def wait(self, until: Callable[[State], object], seconds: float) -> State:
        with self._changed:
            self._changed.wait_for(lambda: until(self.state), seconds)
            return self.state
