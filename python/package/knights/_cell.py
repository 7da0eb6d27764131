"""One cell, and one piece."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ._display import Printer


class Piece(NamedTuple):
    """A piece on the board. Turns and players count from 1."""

    turn: int
    player: int
    cell: int
    x: int
    y: int


@dataclass(frozen=True)
class Cell:
    """Who holds a cell, or why it is empty. It prints as ``knights cell`` does."""

    number: int
    x: int
    y: int
    player: int | None
    """Who holds it, counted from 1."""
    turn: int | None
    """When it was taken."""
    settled: bool
    """Whether every player's search has passed it."""
    kept_out_by: dict[int, list[Piece]]
    """If it is empty: the pieces that keep each player out, the earliest first. With none, a player may still come."""
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text

    def _repr_pretty_(self, printer: Printer, _is_cycle: bool) -> None:
        printer.text(self._text)
