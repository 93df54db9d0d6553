"""The server and its clients."""
