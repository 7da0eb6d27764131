"""Checks against the definition of the game."""

from dataclasses import dataclass, field
from typing import NamedTuple

from . import _native
from ._call import Progress, calling
from ._display import Printer
from ._files import File, path_to_read
from ._values import Count, bytes_of, optional_count


class WrongCell(NamedTuple):
    """The first cell that a player has wrongly taken or passed. Turns and players count from 1."""

    turn: int
    player: int
    cell: int
    x: int
    y: int


@dataclass(frozen=True)
class Verification:
    """What a check has found. It is true if all is right, and prints as ``knights verify`` does."""

    right: bool
    wrong_cell: WrongCell | None
    """The first wrong cell of a board. A law that is refused has none."""
    _text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.right

    def __str__(self) -> str:
        return self._text

    def _repr_pretty_(self, printer: Printer, _is_cycle: bool) -> None:
        printer.text(self._text)


def verification_of(found: "_native.Verification") -> Verification:
    wrong_cell = None if found["wrong_cell"] is None else WrongCell(*found["wrong_cell"])
    return Verification(found["is_right"], wrong_cell, found["text"])


def verify(
    path: File, *, sample: Count | None = None, memory: Count | None = None, progress: Progress = False
) -> Verification:
    """Checks a checkpoint or a law as it is stored, as ``knights verify FILE`` does. Finding a fault is no error.

    Given a scene, a saved picture, a film or a share link, it plays that game and checks its board. With ``sample``, it
    checks only so many small windows of a board. ``path`` may start with ``~``, or be a binary file object.
    """
    with path_to_read(path) as source, calling(progress, bytes_of(memory), law=True) as call:
        return verification_of(_native.verify(source, optional_count(sample), call))
