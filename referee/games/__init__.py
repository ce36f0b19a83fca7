"""Each game's front: its grammar, what it keeps on the table, and its sheets."""
