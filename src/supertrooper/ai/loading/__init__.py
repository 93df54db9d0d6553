"""From a bot's name to a fresh, seeded bot."""
