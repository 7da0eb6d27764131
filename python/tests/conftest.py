import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    return Path(sysconfig.get_path("scripts")) / "knights"


@pytest.fixture
def command(program):
    """Runs the command that the package has installed."""

    def run(line, status=0):
        done = subprocess.run([program, *line.split()], capture_output=True, text=True, timeout=120)
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    return run
