"""How equipment changes hands, is denied to the enemy, or is stripped."""
