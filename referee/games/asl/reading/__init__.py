"""From the words of an ASL line to its facts."""
