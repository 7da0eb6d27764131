"""Red & Black Knights, and other chess pieces on a spiral.

Players take turns, and each places a piece on the lowest cell that no enemy attacks.

>>> import knights
>>> game = knights.Game("knight zebra").play(1e6)
>>> game.array(center=(0, 0), size=(101, 101)).shape
(101, 101)
>>> knights.terms("A392177", count=5)
[0, 2, 5, 9, 11]
>>> knights.prove("knight knight").period
2

A count may be a number such as ``1e8``, or text such as ``"10M"``. Wrong input raises ``ValueError``. A long call
releases the GIL and stops on Ctrl-C. With ``progress=True`` it shows how far it has come, and ``progress`` may also be
a function of what is done, the total and their unit.
"""

from ._cell import Cell, Piece
from ._errors import TooLargeError
from ._film import Film
from ._game import Game
from ._image import Image
from ._native import VERSION as __version__
from ._presets import Preset, presets
from ._proof import Proof, prove
from ._survey import read_survey
from ._terms import terms
from ._verification import Verification, WrongCell, verify

__all__ = [
    "Cell",
    "Film",
    "Game",
    "Image",
    "Piece",
    "Preset",
    "Proof",
    "TooLargeError",
    "Verification",
    "WrongCell",
    "__version__",
    "presets",
    "prove",
    "read_survey",
    "terms",
    "verify",
]
