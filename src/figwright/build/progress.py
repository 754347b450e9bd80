"""How a build tells its caller what it is doing."""


class Progress:
    """Says nothing. The command line overrides it."""

    def note(self, message: str) -> None:
        """One line for the user."""

    def count(self, done: int, total: int) -> None:
        """How many runs are finished."""
