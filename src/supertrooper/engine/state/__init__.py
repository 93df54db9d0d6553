"""The true state of a game and its log: flat data, with no rules in it."""
