"""The server: connections, the lobby, its rooms and hosted bots."""
