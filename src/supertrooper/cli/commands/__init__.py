"""One module for each command: its flags, and what they start."""
