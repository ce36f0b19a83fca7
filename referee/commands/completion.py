"""Completions, for the shell and for the open table."""

import os
from collections.abc import Sequence

from referee.games.fronts import front
from referee.games.topics import game_of, topic, vocabulary

# Typer's own installer would set PowerShell's execution policy to Unrestricted, and rebind Tab.
POWERSHELL = """\
Register-ArgumentCompleter -Native -CommandName referee -ScriptBlock {
    param($word, $line)
    $env:_REFEREE_COMPLETE = "complete_powershell"
    $env:_TYPER_COMPLETE_ARGS = "$line"
    $env:_TYPER_COMPLETE_WORD_TO_COMPLETE = $word
    referee | ForEach-Object { ($_ -split ":::")[0] }
    $env:_REFEREE_COMPLETE = ""
}"""


def words_starting(start: str, topics: Sequence[str]) -> list[str]:
    """The topics' words and options, and the game's own names once a letter is typed."""
    dashes = "--" if start.startswith("-") else ""
    words = vocabulary(topics) + [dashes + option for name in topics for option in topic(name).options]
    for game in dict.fromkeys(map(game_of, topics if start else ())):
        words += front(game).names_starting(start)
    return list(dict.fromkeys(start + word[len(start) :] for word in words if word.lower().startswith(start.lower())))


def for_powershell(args: list[str]) -> bool:
    """If that is the shell, print what to add to its profile, and change nothing."""
    import shellingham

    try:
        shell = args[0].lower() if args else shellingham.detect_shell()[0]
    except shellingham.ShellDetectionFailure:
        shell = "powershell" if os.name == "nt" else ""
    if shell in ("powershell", "pwsh"):
        print(f"# Add this to the file that $PROFILE names. Nothing has been changed.\n{POWERSHELL}")
    return shell in ("powershell", "pwsh")
