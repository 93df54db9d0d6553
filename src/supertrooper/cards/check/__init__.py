"""Whether well-formed definitions make sense: nothing that the engine would ignore, or that would read a secret."""

from supertrooper.cards.check.cards import check_set

__all__ = ["check_set"]
