"""A game, and all that can be asked of it."""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._call import Call, Progress, calling
from ._cell import Cell, Piece
from ._files import File, path_for_film, path_to_read, path_to_write
from ._film import Film, bytes_to_show
from ._image import Image
from ._pickling import check_version
from ._values import Count, Pair, Players, Turns, bytes_of, count_of, optional_count, parts, rules_of, view_of
from ._verification import Verification, verification_of

PLACEMENT = np.dtype([(column, np.int64) for column in Piece._fields])
PICKLE_VERSION = 1
# Beyond this, a board takes too long to make for a game that only shows itself.
MAX_PIECES_SHOWN = 10**10


class Game:
    """A game at some number of pieces, at first none.

    ``players`` are words as on the command line, such as ``"knight zebra"`` or ``"3x1,2:avoid=all"``, a list of them,
    or the name of a preset. ``board`` is spiral, hex, diamond, quadrant, antidiagonal or hilbert, and ``turns`` is who
    moves in each round, such as ``[1, 2, 2]``. ``memory`` bounds the game and each result, and is by default three
    quarters of what is free. With ``law=False``, every piece is played.

    A game is played for its counts alone. The first call that needs the board plays it once more, as far as it must.

    >>> game = Game("knight zebra").play(1e8)
    >>> game.pieces, game.last_cells
    (100000000, [106796616, 106879185])
    """

    def __init__(
        self,
        players: Players = "knight knight",
        board: str | None = None,
        turns: Turns | None = None,
        *,
        memory: Count | None = None,
        law: bool = True,
    ) -> None:
        self._begin(_native.Game(rules_of(players, board, turns)), bytes_of(memory), law)

    def _begin(self, native: _native.Game, memory: int | None, law: bool) -> None:
        self._native = native
        self._memory = memory
        self._law = law
        self._lock = threading.RLock()
        self._rules, self._board, self._turns = native.rules()
        # Reading it never waits for a call. After unpickling, it is ahead of the native game.
        self._position = native.position()

    @classmethod
    def open(cls, path: File, *, memory: Count | None = None, law: bool = True, progress: Progress = False) -> "Game":
        """Resumes from a checkpoint that ``save``, a command or the explorer has written.

        Given a scene, a saved picture, a film or a share link, it plays that game.
        ``path`` may start with ``~``, or be a binary file object.
        """
        game = cls.__new__(cls)
        with path_to_read(path) as source, calling(progress, bytes_of(memory), law) as call:
            game._begin(_native.Game.open(source, call), call.memory, law)
        return game

    @property
    def rules(self) -> str:
        """The players, the board and the turn order, as the command line takes them."""
        return self._rules

    @property
    def board(self) -> str:
        """The board's name."""
        return self._board

    @property
    def turns(self) -> list[int]:
        """Who moves in each round, with players counted from 1."""
        return list(self._turns)

    @property
    def pieces(self) -> int:
        """The pieces that stand, of all players together."""
        return sum(self.counts)

    @property
    def counts(self) -> list[int]:
        """Each player's pieces."""
        return list(self._position["counts"])

    @property
    def last_cells(self) -> list[int | None]:
        """The cell that each player took last, or None before its first move."""
        return list(self._position["last_cells"])

    @property
    def settled_cells(self) -> int:
        """How many cells every player's search has passed. The empty ones among them stay empty."""
        return self._position["settled_cells"]

    def play(self, pieces: Count, *, progress: Progress = False) -> "Game":
        """Goes on, or back, until so many pieces stand, and returns the game.

        On the way to 10^9 or more it looks for a law, which then takes it up to cell 10^18 at once. After Ctrl-C, the
        game stands whole somewhere on the way.
        """
        goal = count_of(pieces)
        with self._calling(progress) as call:
            before = self._native.position()
            try:
                self._native.play(goal, call)
            finally:
                after = self._native.position()
                if after != before or sum(after["counts"]) == goal:
                    self._position = after
        return self

    def array(
        self,
        center: Pair | None = None,
        size: Pair | int | None = None,
        *,
        unsettled: int = 0,
        progress: Progress = False,
    ) -> NDArray[np.uint8]:
        """The board as bytes, from the top row down: the number of the player on each cell, or 0.

        ``center`` is (x, y) and ``size`` is (width, height). Without them it has the whole board. A cell that is empty
        but not yet settled gets the value ``unsettled``, so ``unsettled=255`` tells it from one that stays empty.

        >>> Game().play(8).array(size=3, unsettled=9).tolist()
        [[2, 2, 1], [1, 1, 2], [2, 9, 9]]
        """
        mark = count_of(unsettled)
        if mark > 255 or 0 < mark <= len(self.counts):
            raise ValueError(f"unsettled cannot be {mark}: choose 0, or a number from {len(self.counts) + 1} to 255")
        with self._at_position(progress) as call:
            return self._native.array(view_of(center=center, size=size), mark, call)

    def placements(
        self, start: Count = 0, stop: Count | None = None, *, progress: Progress = False
    ) -> NDArray[np.void]:
        """The pieces in turn order, as a structured array with the columns turn, player, cell, x and y.

        ``start`` and ``stop`` count from 0, as in ``range``. By default it ends with the last piece that stands, but it
        may go beyond. ``pandas.DataFrame`` takes the array as it is.

        >>> Game().placements(stop=6)["cell"].tolist()
        [0, 1, 2, 3, 5, 4]
        """
        first = count_of(start)
        end = self.pieces if stop is None else count_of(stop)
        with self._calling(progress) as call:
            return self._native.placements(first, end, call).view(PLACEMENT)

    def cell(self, cell: Count | Pair, y: int | None = None, *, progress: Progress = False) -> Cell:
        """Who holds a cell now, or why it is empty. Give its number, or its x and y.

        >>> Game().play(100).cell(-2, 0).kept_out_by[1]
        [Piece(turn=4, player=2, cell=3, x=0, y=1)]
        """
        words = parts(cell if y is None else (cell, y))
        text = words[0] if len(words) == 1 else f"({','.join(words)})"
        with self._at_position(progress) as call:
            found = self._native.cell(text, call)
        piece = None if found["piece"] is None else Piece(*found["piece"])
        return Cell(
            found["number"],
            *found["position"],
            player=piece.player if piece else None,
            turn=piece.turn if piece else None,
            settled=found["is_settled"],
            kept_out_by={player: [Piece(*row) for row in rows] for player, rows in enumerate(found["kept_out_by"], 1)},
            _text=found["text"],
        )

    def image(
        self,
        size: Pair | int | None = None,
        *,
        center: Pair | None = None,
        scale: float | str | None = None,
        look: str | None = None,
        palette: str | None = None,
        background: str | None = None,
        fill: bool = False,
        unroll: bool = False,
        figures: bool = False,
        labels: bool = False,
        walls: bool = False,
        progress: Progress = False,
    ) -> Image:
        """Draws the board as ``knights render`` does with the flags of these names.

        ``size`` is (width, height) in pixels, and ``scale`` is pixels per cell. With neither, the board fits 800
        pixels. ``look`` is mix, vivid or weave. ``figures=True`` draws chess figures and cell numbers, where the cells
        are large. ``labels=True`` adds the count of pieces and a scale bar, and ``walls=True`` proves the game's law
        and outlines its walls.
        """
        if size is None and scale is None and not unroll:
            size = 800
        frame = view_of(size=size, center=center, scale=scale, fill=fill, unroll=unroll)
        style = view_of(look=look, palette=palette, background=background, figures=figures, labels=labels, walls=walls)
        with self._at_position(progress) as call:
            return Image(self._native.draw(frame | style, call))

    def film(
        self,
        path: File | None = None,
        size: Pair | int | None = None,
        *,
        frames: Count | None = None,
        fps: SupportsFloat | str | None = None,
        start: Count | None = None,
        zoom: bool = False,
        bounce: bool = False,
        center: Pair | None = None,
        scale: float | str | None = None,
        look: str | None = None,
        palette: str | None = None,
        background: str | None = None,
        fill: bool = False,
        unroll: bool = False,
        figures: bool = False,
        labels: bool = False,
        walls: bool = False,
        progress: Progress = False,
    ) -> Film:
        """Films the board's growth up to now, as ``knights animate`` does with the flags of these names.

        ``path`` ends in .gif, .mp4 or .png, or for numbered frames is a folder or has ``%04d``. It may start with
        ``~``. A binary file object gets a GIF, unless its name says otherwise. With no path, the film is a GIF that
        only shows itself in a notebook.

        By default a film has 240 frames of 720 x 720 pixels, at 30 a second. ``start`` is the count of pieces in its
        first frame. ``zoom=True`` keeps the count, and flies from the whole board to ``center`` and ``scale``.
        ``bounce=True`` plays it forward and then back. The other options are those of ``image``.

        >>> Game().play(1000).film(size=100, frames=10, bounce=True)
        <knights.Film of 18 frames of 100x100 pixels>
        """
        motion = view_of(frames=frames, fps=fps, zoom=zoom, bounce=bounce, **{"from": start})
        frame = view_of(size=size, center=center, scale=scale, fill=fill, unroll=unroll)
        style = view_of(look=look, palette=palette, background=background, figures=figures, labels=labels, walls=walls)
        with path_for_film(path) as target, self._at_position(progress) as call:
            written = self._native.film(target, motion | frame | style, call)
            shown = bytes_to_show(written["paths"])
        paths = written["paths"] if isinstance(path, str | os.PathLike) else []
        return Film(paths, written["frames"], written["size"], shown)

    def structure(self, *, progress: Progress = False) -> dict[str, Any] | None:
        """The board's territories, periods and class: what ``knights stats --json`` prints under "structure".

        It is None if the board is too small to tell, or is the Hilbert curve. Apart from a proof, these are heuristics
        about a finite board.

        >>> Game().play(1e6).structure()["class"]
        'solid-territories'
        """
        with self._at_position(progress) as call:
            text = self._native.structure(call)
        structure: dict[str, Any] | None = None if text is None else json.loads(text)
        return structure

    def densities(self, rows: Count | None = None, *, progress: Progress = False) -> NDArray[np.void]:
        """Each player's share of the settled rings, as a structured array with the columns of ``knights density``.

        The columns are radius, player_1, player_2 and so on, and empty. There is a row for each ring, unless ``rows``
        merges them into at most so many bands. ``pandas.DataFrame`` takes the array as it is.

        >>> Game().play(10).densities().tolist()
        [(0, 1.0, 0.0, 0.0), (1, 0.25, 0.5, 0.25)]
        """
        with self._at_position(progress) as call:
            columns = self._native.densities(optional_count(rows), call)
        names = [f"player_{player}" for player in range(1, len(self.counts) + 1)] + ["empty"]
        table = np.empty(len(columns["radii"]), [("radius", np.int64)] + [(name, np.float64) for name in names])
        for name, column in zip(["radius", *names], [columns["radii"], *columns["shares"]], strict=True):
            table[name] = column
        return table

    def verify(self, sample: Count | None = None, *, progress: Progress = False) -> Verification:
        """Checks the board against the definition of the game, with none of the engine's code.

        The result is true, or else is false and has the first wrong cell. If a law has given the game its pieces, that
        law is checked. With ``sample``, the game is played anew and so many small windows are checked, which needs no
        board in memory.

        >>> print(Game("ferz wazir wazir").play(1e5).verify())
        all 100,000 pieces agree with the definition: 157,644 cells checked
        """
        with self._at_position(progress) as call:
            return verification_of(self._native.verify(optional_count(sample), call))

    def save(self, path: File, *, progress: Progress = False) -> None:
        """Writes a checkpoint, for ``Game.open``, the commands and the explorer.

        ``path`` may start with ``~``, or be a binary file object. Only an earlier checkpoint of this game is replaced.
        """
        with path_to_write(path) as target, self._at_position(progress) as call:
            self._native.save(target, call)

    @contextmanager
    def _calling(self, progress: Progress) -> Iterator[Call]:
        with self._lock, calling(progress, self._memory, self._law) as call:
            yield call

    @contextmanager
    def _at_position(self, progress: Progress) -> Iterator[Call]:
        with self._calling(progress) as call:
            if self._native.position()["counts"] != self.counts:
                self._native.play(self.pieces, call)
            yield call

    def __getstate__(self) -> dict[str, Any]:
        """A few numbers, so that a game is cheap to send. Its board is played again where it is needed."""
        settings = {"rules": self._rules, "memory": self._memory, "law": self._law}
        return {"version": PICKLE_VERSION, **settings, "position": self._position}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state, PICKLE_VERSION)
        self._begin(_native.Game(state["rules"]), state["memory"], state["law"])
        self._position = state["position"]

    def __repr__(self) -> str:
        noun = "piece" if self.pieces == 1 else "pieces"
        return f"<knights.Game {self._rules!r} at {self.pieces:,} {noun}>"

    def _repr_png_(self) -> bytes | None:
        if self.pieces > MAX_PIECES_SHOWN and not self._position["has_law"]:
            return None
        # Fitted to a picture, the first few cells would be huge.
        scale = 64 if self.pieces < 10 else None
        return self.image(560, scale=scale, look="vivid", figures=True)._repr_png_()
