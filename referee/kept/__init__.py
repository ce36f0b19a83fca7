"""The kept game: its store, its folder and its migrations."""
