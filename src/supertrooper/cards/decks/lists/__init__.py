"""Deck lists as people type and save them."""
