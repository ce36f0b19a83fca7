"""Stargrunt II small-arms fire and casualties, with a house rule for recovering a support weapon."""
