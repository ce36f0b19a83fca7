"""Advanced Squad Leader A21, captured equipment, and the rules that it points to."""
