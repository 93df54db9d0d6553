"""The built-in bots, their search and their evaluation."""
