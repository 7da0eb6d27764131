"""The built-in games."""

from typing import NamedTuple

from . import _native


class Preset(NamedTuple):
    """A built-in game. ``Game(preset.name).play(preset.pieces)`` is the board that the explorer's gallery shows."""

    name: str
    oeis: str | None
    """The OEIS entry of the first player's cells."""
    title: str
    players: str
    """The players and the board, as the command line takes them."""
    pieces: int
    """A count of pieces at which the board is worth seeing."""
    what_to_look_for: str


def presets() -> list[Preset]:
    """The built-in games, as ``knights presets`` lists them. ``pandas.DataFrame`` takes the list as it is.

    >>> presets()[0][:4]
    ('red-black', 'A392177', 'Red & Black', 'knight knight')
    """
    return [Preset(*fields) for fields in _native.presets()]
