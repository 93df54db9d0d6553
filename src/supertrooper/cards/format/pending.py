"""The words that the reader refuses, because the engine doesn't run them."""

PENDING: set[str] = set()
