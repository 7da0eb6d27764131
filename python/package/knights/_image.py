"""A picture of a game."""

import os
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._call import Call


class Image:
    """A picture, from ``Game.image``. It shows itself in a notebook.

    ``numpy.asarray(image)`` gives its rows from the top down, with red, green and blue for each pixel, and on a
    transparent background alpha.
    """

    def __init__(self, picture: _native.Picture) -> None:
        self._picture = picture

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height, in pixels."""
        return self._picture.size()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a PNG file that carries its scene, so that the explorer and ``--scene`` can open it."""
        self._picture.save(path, Call())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("an image can only be copied into an array")
        return np.asarray(self._picture.pixels(), dtype=dtype)

    def __repr__(self) -> str:
        return "<knights.Image of {}x{} pixels>".format(*self.size)

    def _repr_png_(self) -> bytes:
        return self._picture.png()
