"""Python's values, as the text that the command line would be given for them."""

import re
from collections.abc import Iterable
from typing import SupportsFloat, TypeAlias, TypeGuard

import numpy as np

from . import _native

Count: TypeAlias = SupportsFloat | str
Pair: TypeAlias = Iterable[SupportsFloat] | str
Players: TypeAlias = Iterable[str] | str
Turns: TypeAlias = Iterable[int] | str


def written(value: object) -> str:
    """A whole number has no point, whatever its type."""
    if isinstance(value, float | np.floating) and value.is_integer() and abs(float(value)) < 1e30:
        return str(int(value))
    return str(value)


def parts(value: object) -> list[str]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [written(part) for part in value]
    return [written(value)]


def count_of(value: Count) -> int:
    return _native.parse_count(written(value))


def optional_count(value: Count | None) -> int | None:
    return None if value is None else count_of(value)


def bytes_of(memory: Count | None) -> int | None:
    return None if memory is None else _native.parse_bytes(written(memory))


def is_a_number(players: Players) -> TypeGuard[str]:
    """Whether an OEIS number such as A392177 stands in place of the players."""
    return isinstance(players, str) and re.fullmatch(r"\s*[Aa]\d{3,}\s*", players) is not None


def rules_of(players: Players, board: str | None, turns: Turns | None) -> str:
    return _native.rules(
        " ".join(parts(players)), None if board is None else str(board), None if turns is None else parts(turns)
    )


def view_of(**options: object) -> dict[str, str]:
    """The options that are given, by the names of their flags."""
    return {
        flag: ("x" if flag == "size" else ",").join(parts(value))
        for flag, value in options.items()
        if value is not None
    }
