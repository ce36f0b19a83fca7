"""The commands, the open table and the scripted table."""
