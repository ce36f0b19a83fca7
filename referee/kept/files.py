"""Writing a file whole or not at all."""

import os
from pathlib import Path

from referee.errors import GameError
from rulesets.questions import BadInput

SQLITE = b"SQLite format 3\0"


def replace(path: Path, content: bytes, like: Path | None = None) -> None:
    """The file keeps its permissions, or takes those of `like`."""
    like = like or path
    draft = path.with_name(f".referee-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            if like.exists():
                os.chmod(draft, like.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def export(name: str, content: str, force: bool, games: str) -> None:
    """Write a report. It replaces a file only with `force`, and never a game or anything in the folder of `games`."""
    if name.startswith("-") or not name.strip():
        raise BadInput(f"'{name}' is no name for a file. Give the file's name first, and then any options.")
    try:
        path = Path(os.path.realpath(os.path.expanduser(name)))
        if _is_a_game(path) or path == Path(games).resolve() / "current":
            raise BadInput(f"{name} is, or would be taken for, part of a kept game. Choose another name.")
        if path.exists() and not force:
            raise BadInput(f"{name} is already there. Choose another name, or add --force to replace it.")
        if path.exists() and not path.is_file():
            path.write_text(content, "utf-8")  # a pipe or a device, which must not be replaced
        else:
            replace(path, content.encode())
    except (OSError, ValueError) as error:
        raise GameError(f"Cannot write {name}: {getattr(error, 'strerror', None) or error}.") from None


def _is_a_game(path: Path) -> bool:
    if path.suffix.lower() in (".sqlite", ".sqlite-journal"):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(SQLITE)) == SQLITE
