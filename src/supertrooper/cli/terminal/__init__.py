"""The table in a terminal: what `play` and `join` show, and the narration of `demo`."""
