"""The tables of a ruleset that say what follows a play roll: a loss, a threshold, a second chance."""

from typing import Annotated, Literal

from .fields import (
    POOL_WORDS,
    Amount,
    Label,
    Name,
    Part,
    Prose,
    Reads,
    Receiver,
    Refers,
    Worded,
    Written,
    listed,
)
from .growth_format import ROLL_WORDS, RollTest

SESSION_WORDS = ("lost_in_session", "session_start")
MOVE_WORDS = ("current", "new", "lost", "gained", *SESSION_WORDS)
MOST_SECOND_CHANCES = 5  # one row of buttons

ResultNames = Annotated[tuple[Label, ...], listed(12)]
Traits = Annotated[tuple[Annotated[Name, Refers(("category", "set", "trait", "family"))], ...], listed(100)]


class Losses(Part):
    """What the `loss` of a `/roll` takes from a tracked trait. Any game with one can use that option."""

    usual: Annotated[tuple[Label, ...], listed(25)] = ()
    """The losses to offer, each for a success and then a failure, like `"1/1d6"`."""
    most_on: ResultNames = ()
    """The `results` of `[roll]` that lose the most that the dice could show."""
    least_on: ResultNames = ()
    """The `results` of `[roll]` that lose the least that the dice could show."""
    of: Traits = ()
    """The traits whose losses `most_on` and `least_on` decide. If left out, all."""


class Threshold(Worded):
    """Something that follows when `/track`, a roll's `loss` or a second chance moves a tracked trait."""

    of: Traits = ()
    """The tracked traits that are watched. If left out, all are."""
    when: Annotated[Written, Reads(MOVE_WORDS)] = "new = 0"
    """It follows when a change makes this hold, and not while it goes on holding."""
    says: Prose = ""
    """What the result says, after the character's name."""
    gives: Annotated[dict[Receiver, Annotated[Written, Reads(MOVE_WORDS, dice=True)]], listed(10)] = {}
    """Pools and traits that then rise. An amount below 0 takes away, and passes no further threshold."""


class SecondChance(Worded):
    """A button on a failed `/roll`. A roll gets one second chance at most, and none if it has a `loss`."""

    label: Label = ""
    """The word on its button. If left out, it is made from what it `pays`, or else from the table's key."""
    buys: Literal["reroll", "success"] = "reroll"
    """A reroll counts as any roll does. A success that is bought ticks, counts and earns nothing."""
    pays: Annotated[dict[Receiver, Annotated[Written, Reads((*ROLL_WORDS, *POOL_WORDS))]], listed(3)] = {}
    """The pools and tracked traits that it takes from. The words are those of the roll that failed."""
    of: Traits = ()
    """It is offered if one of these was rolled. If left out, it is for any trait or number."""
    not_for: Traits = ()
    """It is not offered if one of these was rolled."""
    not_on: ResultNames = ()
    """The `results` of `[roll]` that are final, such as a fumble."""
    on_roll: RollTest = 1
    """Which failed rolls offer it."""
    when: Amount = 1
    """It can be taken only while this holds."""
    says: Prose = ""
    """A line for its card and its result."""
    if_it_fails: Prose = ""
    """For a reroll, what a second failure brings."""
