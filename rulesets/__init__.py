"""The games. Pure rules on the standard library: nothing here prints, prompts or imports `referee`."""
