"""The `landgrab` command, which is also `python -m landgrab`."""

import signal
import sys

from landgrab import _native


def main() -> None:
    """Run the command on this process's arguments, and exit with its status."""
    # The command has its own rules for Ctrl-C, and Python's handler would not run until it had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_command(["landgrab", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
