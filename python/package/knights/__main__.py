"""The ``knights`` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command with this process's arguments, and returns its exit status."""
    # The command has a handler of its own.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["knights", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
