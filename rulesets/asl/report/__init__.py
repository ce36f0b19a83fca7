"""Typed results, worded once as a ruling."""
