"""Learning to play: `features_v1` turns a view into arrays, and `supertrooper_v1` holds the environments.

The features need only NumPy, so a trained policy can play where PettingZoo isn't installed. What a version gives
never changes; new features or rules get a new module beside it.
"""
