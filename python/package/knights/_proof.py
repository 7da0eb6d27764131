"""Proofs that a pattern goes on for ever."""

import textwrap
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from . import _native
from ._call import Progress, calling
from ._display import Printer
from ._files import File, path_to_write
from ._values import Count, Players, Turns, bytes_of, optional_count, rules_of


@dataclass(frozen=True)
class Proof:
    """What ``prove`` has found. It is true if a law is proved, and prints as the statement or as the reason."""

    proved: bool
    from_ring: int | None
    """The ring from which the law holds."""
    period: int | None
    """After how many rings the pattern repeats."""
    densities: list[Fraction] | None
    """Each player's share of all cells, in the limit."""
    statement: str | None = field(repr=False)
    reason: str | None
    """Why no law is proved."""
    regular_since_ring: int | None = field(repr=False)
    """Without a law: the ring since which the counts by ring have had a period."""
    can_change_at_ring: int | None = field(repr=False)
    """Without a law: about the ring at which a pattern that repeats can first change."""
    _json: str | None = field(repr=False)

    def save(self, path: File) -> None:
        """Writes the law to a file that ``knights verify`` checks.

        ``path`` may start with ``~``, or be a binary file object.
        """
        if self._json is None:
            raise ValueError(f"there is no law to save: {self.reason}")
        with path_to_write(path) as target:
            Path(target).write_bytes(self._json.encode())

    def __bool__(self) -> bool:
        return self.proved

    def __str__(self) -> str:
        return f"Proved. {self.statement}" if self.proved else f"No law is proved: {self.reason}."

    def _repr_pretty_(self, printer: Printer, _is_cycle: bool) -> None:
        printer.text(textwrap.fill(str(self), 80))


def prove(
    players: Players = "knight knight",
    up_to: Count | None = None,
    *,
    board: str | None = None,
    turns: Turns | None = None,
    memory: Count | None = None,
    progress: Progress = False,
) -> Proof:
    """Looks for a law within ``up_to`` pieces, by default 10^10. Finding none is no error.

    >>> prove("knight knight").densities
    [Fraction(1, 2), Fraction(1, 2)]
    >>> bool(prove("knight zebra", up_to=1e6))
    False
    """
    rules = rules_of(players, board, turns)
    with calling(progress, bytes_of(memory), law=True) as call:
        found = _native.prove(rules, optional_count(up_to), call)
    return Proof(
        proved=found["proved"],
        from_ring=found["from_ring"],
        period=found["period"],
        densities=[Fraction(*share) for share in found["densities"]] or None,
        statement=found["statement"],
        reason=found["reason"],
        regular_since_ring=found["regular_since_ring"],
        can_change_at_ring=found["can_change_at_ring"],
        _json=found["json"],
    )
