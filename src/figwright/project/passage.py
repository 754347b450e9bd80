"""A piece of an author's text that can say where any part of it was written."""

from typing import NamedTuple

from figwright.project.problems import Place


class Passage(NamedTuple):
    text: str
    place: Place
    as_written: str
    """The file from `place` on. It differs from `text` by quotes, indents and folded lines."""

    def locate(self, part: str, line: int = 0) -> Place:
        """Where `part` first stands, from the passage's `line` on."""
        start = sum(len(earlier) + 1 for earlier in self.as_written.split("\n", line)[:line])
        words = part.split(" ")
        # A part that was folded over two lines is found by its beginning.
        for count in range(len(words), 0, -1):
            if (found := self.as_written.find(" ".join(words[:count]), start)) >= 0:
                return self.place.after(self.as_written[:found])
        return self.place.after(self.as_written[:start])
