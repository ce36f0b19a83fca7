"""Stargrunt II at the table."""
