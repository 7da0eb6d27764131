import subprocess
import sysconfig
from pathlib import Path

import pytest

import knights

# One-way leaps, so that a mirrored board fails.
LOPSIDED = "@2,1+@-1,3 knight:spare=1 ferz:avoid=all"
BOARDS = ["spiral", "hex", "diamond", "quadrant", "antidiagonal", "hilbert"]


@pytest.fixture(params=BOARDS)
def game(request):
    return knights.Game(LOPSIDED, board=request.param, turns=[1, 2, 3, 2]).play(20_000)


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    return Path(sysconfig.get_path("scripts")) / "knights"


@pytest.fixture
def command(program):
    """Runs the command that the package has installed, and gives what it prints, or if it fails its error."""

    def run(line, status=0, stream=None):
        done = subprocess.run([program, *line.split()], capture_output=True, encoding="utf-8", timeout=120)
        assert done.returncode == status, done.stderr
        return getattr(done, stream or ("stderr" if status else "stdout"))

    return run
