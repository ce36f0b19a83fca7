"""A rules referee for the wargames table."""

__version__ = "2.2.0"
