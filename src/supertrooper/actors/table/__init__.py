"""The table that runs one game: its clocks, standing orders and viewers."""
