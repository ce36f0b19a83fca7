"""The entry point, for both `referee` and `python -m referee`."""

import gc
import io
import os
import sys


def start(args: list[str]) -> int:
    from referee.commands import cli
    from referee.commands.sitting import Sitting
    from referee.parse.text import flag

    sitting = Sitting()
    if "_REFEREE_COMPLETE" in os.environ or [flag(arg) for arg in args] not in ([], ["--json"]):
        return cli.run(args, sitting)
    sitting.json = bool(args)
    if sitting.can_ask:
        from referee.commands.table import open_table

        open_table(sitting)
        return 0
    from referee.commands.script import run_script

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    return run_script(sys.stdin or (), sitting)


def main() -> None:
    gc.disable()  # a ruling is over before collecting could pay; the tables turn it back on
    sys.stdout, sys.stderr = (stream or io.StringIO() for stream in (sys.stdout, sys.stderr))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a tag may have letters that the terminal lacks
    try:
        code = start(sys.argv[1:])
        sys.stdout.flush()
    except (KeyboardInterrupt, EOFError):
        code = 130
    except OSError as error:
        code = _output_failed(error)
    # Everything is written and the game is committed. Taking the interpreter apart would add a tenth to a ruling.
    os._exit(code)


def _output_failed(error: OSError) -> int:
    """A closed pipe is the reader's choice, so it passes quietly. On Windows it is EINVAL."""
    import errno
    from contextlib import suppress

    with suppress(OSError):
        if error.errno not in (None, errno.EPIPE, errno.EINVAL):
            print(f"Cannot write the output: {error.strerror}.", file=sys.stderr, flush=True)
    return 1


if __name__ == "__main__":
    main()
