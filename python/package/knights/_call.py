"""What a long call may use, and how its progress is shown."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias

Report: TypeAlias = Callable[[int, int, str], object]
Progress: TypeAlias = Report | bool


@dataclass(frozen=True)
class Call:
    memory: int | None = None
    law: bool = True
    report: Report | None = None


class ProgressLine:
    """A line on standard error that is written over. Terminals and notebooks both show that."""

    def __init__(self) -> None:
        self.width = 0

    def __call__(self, done: int, total: int, unit: str) -> None:
        text = f"{min(done / max(total, 1), 1):4.0%}  {done:,} of {total:,} {unit}"
        self.width = max(self.width, len(text))
        print("\r" + text.ljust(self.width), end="", file=sys.stderr, flush=True)

    def end(self) -> None:
        if self.width:
            print(file=sys.stderr)


@contextmanager
def calling(progress: Progress, memory: int | None, law: bool) -> Iterator[Call]:
    line = ProgressLine()
    report = progress if callable(progress) else line if progress else None
    try:
        yield Call(memory, bool(law), report)
    finally:
        line.end()
