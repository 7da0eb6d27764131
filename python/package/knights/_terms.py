"""The terms of a sequence."""

from collections.abc import Iterable
from dataclasses import dataclass

from . import _native
from ._call import Progress, calling
from ._values import Count, Players, Turns, bytes_of, count_of, is_a_number, optional_count, parts, rules_of, written

DIFFERENCES = "first-differences"


@dataclass(frozen=True)
class SequenceSpec:
    source: str
    player: int | None
    empty: bool
    derived: str | None
    search: int | None
    differences: bool


def terms(
    sequence: Players,
    count: Count,
    start: Count | None = None,
    *,
    player: int | None = None,
    empty: bool = False,
    derive: Iterable[str] | str = (),
    board: str | None = None,
    turns: Turns | None = None,
    search: Count | None = None,
    memory: Count | None = None,
    law: bool = True,
    progress: Progress = False,
) -> list[int]:
    """So many terms of a sequence, from the index ``start`` on, as ``knights terms`` prints them.

    ``sequence`` is an A-number, or else players, with one of ``player=K`` for that player's cells, ``empty=True`` for
    the cells that stay empty, and ``derive=KIND``. ``derive="first-differences"`` may stand beside any of them. Indices
    begin at an A-number's own offset, at 0 for a sequence by cell or along an axis, and otherwise at 1. Empty cells
    are looked for below the cell ``search``.

    >>> terms("A392177", count=1, start=10**12)
    [2000077690025]
    >>> terms("knight zebra", 5, player=2)
    [1, 3, 6, 10, 12]
    """
    kinds = [kind.lower() for kind in parts(derive or ())]
    differences = DIFFERENCES in kinds
    derived = [kind for kind in kinds if kind != DIFFERENCES]
    listed = [f"player {player}"] * (player is not None) + ["empty"] * bool(empty) + derived
    if len(listed) > 1:
        raise ValueError(f"{listed[0]} cannot be used with {listed[1]}: a sequence lists one thing")

    if is_a_number(sequence):
        if listed or board is not None or turns is not None:
            raise ValueError(f"{sequence} already says who plays and what it lists: for something else, give players")
        source = sequence
    else:
        source = rules_of(sequence, board, turns)
        if not listed and not differences:
            raise ValueError("say what to list with player=K, empty=True or derive=KIND")
        player = player if listed else 1

    spec = SequenceSpec(
        source=source,
        player=optional_count(player),
        empty=bool(empty),
        derived=derived[0] if derived else None,
        search=optional_count(search),
        differences=differences,
    )
    with calling(progress, bytes_of(memory), law) as call:
        return _native.terms(spec, None if start is None else index_of(start), count_of(count), call)


def index_of(value: Count) -> int:
    text = written(value).strip()
    return -count_of(text[1:]) if text.startswith("-") else count_of(text)
