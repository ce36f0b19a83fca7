"""What the player sees: Rich output and questionary prompts."""
