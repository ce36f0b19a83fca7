"""Words to facts. Nothing here knows a game, a command, the store or the screen."""
