"""The entry point, for both `referee` and `python -m referee`."""

import gc
import io
import os
import sys


def main() -> None:
    gc.disable()  # a ruling is over before collecting could pay; the open table turns it back on
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a tag may have letters that the terminal lacks
    try:
        from referee.cli import run

        code = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = 130
    except BrokenPipeError:
        code = 1
    # Everything is written and the game is committed. Taking the interpreter apart would add a tenth to a ruling.
    os._exit(code)


if __name__ == "__main__":
    main()
