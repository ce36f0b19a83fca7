"""A squad's fire, at Infantry or at a vehicle."""
