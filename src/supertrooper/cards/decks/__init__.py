"""Decks, and the lists that people write them in."""
