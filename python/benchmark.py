"""Times ``Game.play`` against ``knights stats``: python benchmark.py PATH-OF-THE-NATIVE-PROGRAM"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import knights

GAMES = ["knight knight", "3xknight", "4xknight", "knight zebra", "knight knight --board hex"]
RUNS = 9


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def play(rules: str) -> None:
    knights.Game(rules).play(1e9)


def stats(rules: str) -> None:
    subprocess.run([sys.argv[1], "stats", *rules.split(), "--pieces", "1e9"], check=True, capture_output=True)


for rules in GAMES:
    runs = [(seconds(partial(play, rules)), seconds(partial(stats, rules))) for _ in range(RUNS)]
    ours, theirs = map(min, zip(*runs, strict=True))
    print(f"{rules:26} play {ours:.3f} s, stats {theirs:.3f} s, ratio {ours / theirs:.2f}")
