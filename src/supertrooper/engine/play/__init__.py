"""The order of play: what may be chosen, the Queue, and the turn."""
