"""Proofs that a pattern goes on forever."""

import json
import textwrap
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from . import _native
from ._call import Progress, calling
from ._display import Printer
from ._files import File, path_to_write
from ._values import Count, Players, Turns, bytes_of, is_a_number, optional_count, rules_of


@dataclass
class FormulaSource:
    """What a proof needs to write formulas. A pickle leaves the theorem out, which is then proved again on demand."""

    rules: str
    entry: str | None
    up_to: int | None
    memory: int | None
    theorem: _native.Theorem | None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"theorem": None}

    def formula(self, language: str, player: int | None, progress: Progress) -> str:
        with calling(progress, self.memory, law=True) as call:
            self.theorem = self.theorem or _native.prove(self.rules, self.up_to, call)["theorem"]
            if self.theorem is None:
                raise RuntimeError("the law could not be proved again: call prove anew")
            return self.theorem.formula(language, player, self.entry, call)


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
    walls: list[dict[str, Any]] | None = field(default=None, repr=False)
    """Each wall's direction and place, counterclockwise, as ``knights prove --json`` prints them."""
    sectors: list[dict[str, Any]] | None = field(default=None, repr=False)
    """Each sector's angles, share and densities, counterclockwise, as ``knights prove --json`` prints them."""
    players: list[dict[str, Any]] | None = field(default=None, repr=False)
    """Each player's count by ring as polynomials, and the leading terms of its n-th cell."""
    observed: dict[str, Any] | None = field(default=None, repr=False, hash=False)
    """Without a law: the ``parts`` that repeat on the outer rings, and where that fails. None of it is proved."""
    _source: FormulaSource | None = field(default=None, repr=False, compare=False)

    def formula(self, language: str, player: int | None = None, *, progress: Progress = False) -> str:
        """The law as ``knights prove --formula`` writes it, in "pari", "python" or "latex".

        A program defines ``a(n)``, the n-th cell of ``player``, and ``n0``, the first n that it answers for. By
        default it is for the first player, or for the A-number that was proved. LaTeX states the theorem.

        >>> program = {}
        >>> exec(prove("king king").formula("python", player=2), program)
        >>> from knights import terms
        >>> [program["a"](10**15)] == terms("king king", 1, start=10**15, player=2)
        True
        """
        if self._source is None:
            raise ValueError(f"there is no law to write a formula for: {self.reason}")
        return self._source.formula(language, optional_count(player), progress)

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
        if self.proved:
            return f"Proved. {self.statement}"
        observed = f" {self.observed['summary']}" if self.observed else ""
        return f"No law is proved: {self.reason}.{observed}"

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

    An A-number may stand for the players. Laws are found on every board but hilbert, and with any turns.

    >>> prove("knight knight").densities
    [Fraction(1, 2), Fraction(1, 2)]
    >>> bool(prove("knight zebra", up_to=1e6))
    False
    """
    entry = players if is_a_number(players) and board is None and turns is None else None
    rules = rules_of(players, board, turns) if entry is None else _native.rules_of_entry(entry)
    limit = optional_count(up_to)
    with calling(progress, bytes_of(memory), law=True) as call:
        found = _native.prove(rules, limit, call)
    printed = json.loads(found["statement_json"] or "{}")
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
        walls=printed.get("walls"),
        sectors=printed.get("sectors"),
        players=printed.get("players"),
        observed=json.loads(found["observed_json"] or "null"),
        _source=FormulaSource(rules, entry, limit, call.memory, found["theorem"]) if found["proved"] else None,
    )
