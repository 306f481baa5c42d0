"""`python -m solid2d check`: lends the disk and the terminal to the command, which is C++."""

import os
import sys
from pathlib import Path

from solid2d import _core


class _Output:
    def print(self, text: bytes) -> None:
        sys.stdout.buffer.write(text)
        sys.stdout.buffer.flush()

    def print_error(self, text: bytes) -> None:
        sys.stderr.buffer.write(text)
        sys.stderr.buffer.flush()

    def write_file(self, path: bytes, text: bytes) -> str:
        """Returns the cause of a failure, or else nothing."""
        file = Path(os.fsdecode(path))
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text)
        except OSError as error:
            return error.strerror or type(error).__name__
        return ""


if __name__ == "__main__":
    sys.exit(_core.check_program([os.fsencode(word) for word in sys.argv[1:]], os.getcwdb(), _Output()))
