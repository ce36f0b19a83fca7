"""Who may use a weapon or vehicle, and at what penalty (A21)."""
