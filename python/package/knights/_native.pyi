from pathlib import Path
from typing import TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

from ._call import Call
from ._terms import SequenceSpec

__all__ = [
    "VERSION",
    "Game",
    "Picture",
    "Theorem",
    "parse_bytes",
    "parse_count",
    "presets",
    "prove",
    "read_survey",
    "rules",
    "rules_of_entry",
    "run_command",
    "terms",
    "verify",
]

VERSION: str

@type_check_only
class Position(TypedDict):
    counts: list[int]
    last_cells: list[int | None]
    settled_cells: int
    has_law: bool

@type_check_only
class Cell(TypedDict):
    number: int
    position: tuple[int, int]
    piece: list[int] | None
    is_settled: bool
    kept_out_by: list[list[list[int]]]
    text: str

@type_check_only
class Proof(TypedDict):
    proved: bool
    from_ring: int | None
    period: int | None
    densities: list[tuple[int, int]]
    statement: str | None
    json: str | None
    statement_json: str | None
    theorem: Theorem | None
    observed_json: str | None
    reason: str | None
    regular_since_ring: int | None
    can_change_at_ring: int | None

@type_check_only
class Densities(TypedDict):
    radii: NDArray[np.uint64]
    shares: list[NDArray[np.float64]]

@type_check_only
class FilmFiles(TypedDict):
    paths: list[Path]
    frames: int
    size: tuple[int, int]

@type_check_only
class Verification(TypedDict):
    is_right: bool
    wrong_cell: tuple[int, int, int, int, int] | None
    text: str

@final
class Theorem:
    def formula(self, language: str, player: int | None, entry: str | None, call: Call) -> str: ...

@final
class Picture:
    @staticmethod
    def from_png(file: bytes, call: Call) -> Picture: ...
    def size(self) -> tuple[int, int]: ...
    def pixels(self) -> NDArray[np.uint8]: ...
    def png(self) -> bytes: ...
    def save(self, path: str, call: Call) -> None: ...

@final
class Game:
    def __new__(cls, rules: str) -> Game: ...
    @staticmethod
    def open(path: str, call: Call) -> Game: ...
    def rules(self) -> tuple[str, str, list[int]]: ...
    def position(self) -> Position: ...
    def play(self, pieces: int, call: Call) -> None: ...
    def save(self, path: str, call: Call) -> None: ...
    def array(self, options: dict[str, str], unsettled: int, call: Call) -> NDArray[np.uint8]: ...
    def placements(self, start: int, stop: int, call: Call) -> NDArray[np.int64]: ...
    def cell(self, cell: str, call: Call) -> Cell: ...
    def draw(self, options: dict[str, str], call: Call) -> Picture: ...
    def film(self, path: str, options: dict[str, str], call: Call) -> FilmFiles: ...
    def structure(self, call: Call) -> str | None: ...
    def densities(self, rows: int | None, call: Call) -> Densities: ...
    def verify(self, sample: int | None, call: Call) -> Verification: ...

def rules(players: str, board: str | None, turns: list[str] | None) -> str: ...
def rules_of_entry(id: str) -> str: ...
def parse_count(text: str) -> int: ...
def parse_bytes(text: str) -> int: ...
def prove(rules: str, up_to: int | None, call: Call) -> Proof: ...
def terms(spec: SequenceSpec, start: int | None, count: int, call: Call) -> list[int]: ...
def presets() -> list[tuple[str, str | None, str, str, int, str]]: ...
def read_survey(folders: list[str], call: Call) -> tuple[list[str], list[str]]: ...
def verify(path: str, sample: int | None, call: Call) -> Verification: ...
def run_command(arguments: list[str]) -> int: ...
