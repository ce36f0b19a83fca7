"""The parameters that typer's commands share."""

from typing import Annotated, Any

import typer

SETTINGS: dict[str, Any] = {"help_option_names": []}  # typer's own help cuts names off on a narrow screen
Words = Annotated[list[str] | None, typer.Argument()]
Json = Annotated[bool, typer.Option("--json")]
Force = Annotated[bool, typer.Option("--force")]
