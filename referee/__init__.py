"""A rules referee for the wargames table."""

__version__ = "1.0.0"
