"""The things on an ASL table: counters, units and nations."""
