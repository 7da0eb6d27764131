"""The one exception that Python lacks."""


class TooLargeError(MemoryError, ValueError):
    """A result or a board does not fit the memory. The game is intact."""
