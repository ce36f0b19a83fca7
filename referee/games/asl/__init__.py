"""Advanced Squad Leader at the table."""
