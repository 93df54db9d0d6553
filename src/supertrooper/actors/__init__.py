"""Players as actors, and the table that runs one game for them."""
