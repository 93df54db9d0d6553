"""The old home of `supertrooper.cards.lookup`."""

from supertrooper.cards.lookup import Names, fold

__all__ = ["Names", "fold"]
