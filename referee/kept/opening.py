"""Opening a game by its name, making it or migrating it as need be."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from referee.errors import GameError
from referee.kept import folder
from referee.kept.files import replace
from referee.kept.store import FORMAT, Game, in_memory, locked
from rulesets.questions import BadInput

if TYPE_CHECKING:
    from referee.kept.format1 import Convert


@contextmanager
def opened(name: str, writing: bool, converter: Callable[[], "Convert"]) -> Iterator[Game]:
    """The game, for one transaction."""
    path = folder.path_of(name)
    with folder.reporting():
        os.makedirs(folder.folder(), exist_ok=True)
    with locked(name, path, writing) as game:
        stored = game.format()
        if not stored and writing:
            game.create()
        if stored in (0, FORMAT):
            yield game if stored or writing else in_memory(name)
            return
        if not writing and not all(os.access(each, os.W_OK) for each in (path, folder.folder())):
            copy = in_memory(name)
            copy.db.deserialize(game.db.serialize())
            _migrate(copy, path, converter())
            yield copy
            return
    with locked(name, path, writing=True) as game:
        if game.format() < FORMAT:
            from referee.kept.format1 import back_up

            original = game.db.serialize()
            _migrate(game, path, converter())
            with folder.reporting():
                back_up(Path(path), original)  # before the migration is committed
    with locked(name, path, writing) as game:
        yield game


def _migrate(game: Game, path: str, convert: "Convert") -> None:
    from referee.kept.format1 import migrate

    try:
        migrate(game, convert)
    except (BadInput, LookupError) as error:
        raise GameError(f"The game {path} cannot be upgraded, and is left as it is: {error}") from None


def new(name: str) -> None:
    """A failure leaves nothing behind."""
    if name in folder.games():
        raise BadInput(f"There is already a game called '{name}'. Use game open, or another name.")
    path = Path(folder.path_of(name))
    with folder.reporting():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
        try:
            switch_to(name)
        except BaseException:
            path.unlink()
            raise


def switch_to(name: str) -> None:
    with folder.reporting():
        replace(Path(folder.folder(), "current"), name.encode())
