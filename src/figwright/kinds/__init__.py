"""The built-in kinds. A module is a kind, and the engine finds it by its file name."""
