"""What a search found out about one decision."""

from attrs import frozen

from supertrooper.model import Option


@frozen(kw_only=True)
class OptionValue:
    """How one option did in a search.

    Attributes:
        option: The option.
        value: The player's chance of winning with it, from 0 to 1.
        visits: How many samples it was played out in. With none, the value is only a first impression.
        line: The best way found to go on, as pairs of a seat and its choice, from the option itself to where the search
            stops looking. Passes are left out. What the others do is what they did in one sample, with guessed cards.
    """

    option: Option
    value: float
    visits: int
    line: tuple[tuple[int, Option], ...]


@frozen(kw_only=True)
class Analysis:
    """The result of `Ismcts.analyse`.

    Attributes:
        options: Each of the decision's options, best first.
    """

    options: tuple[OptionValue, ...]

    @property
    def best(self) -> OptionValue:
        """The option that did best, with the best line."""
        return self.options[0]
