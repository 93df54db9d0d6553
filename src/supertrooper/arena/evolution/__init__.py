"""Searching a pool of cards for its strongest decks."""
