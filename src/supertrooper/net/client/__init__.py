"""The Python client: its line to a server, and a seat at a table."""
