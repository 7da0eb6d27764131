"""What Jupyter hands to an object that shows itself."""

from typing import Protocol


class Printer(Protocol):
    def text(self, text: str) -> None: ...
