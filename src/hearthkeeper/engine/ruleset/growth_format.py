"""The tables of a ruleset that set up its dice and its ways to grow."""

from typing import Annotated, Literal

from pydantic import Field

from ..basics import limits
from .fields import (
    COST_WORDS,
    Amount,
    CategoryName,
    KeyName,
    Label,
    Name,
    Part,
    PoolName,
    Prose,
    Reads,
    Receiver,
    Refers,
    Sides,
    TraitAmount,
    TraitName,
    Worded,
    Written,
    listed,
)

ROLL_WORDS = (
    "success", "face", "target", "rating", "edge", "difficulty", "total", "margin", "successes", "ones",
    "dice",
)  # fmt: skip
RollTest = Annotated[Written, Reads(ROLL_WORDS)]
Gain = Annotated[Written, Reads(COST_WORDS, dice=True)]
Gives = Annotated[dict[Receiver, Gain], listed(10)]
EarnGives = Annotated[dict[Receiver, Annotated[Written, Reads(("total", "margin", "level"))]], listed(10)]
StakeAmount = Annotated[Written, Reads(("stake", "dice"))]
Categories = Annotated[tuple[CategoryName, ...], listed(50)]


class PoolRules(Part):
    """The dice of a pool that counts successes, for `[stake]` and for play rolls of the kind `pool`."""

    sides: Sides = 10
    """The size of each die."""
    target: Sides = 8
    """The lowest face that succeeds."""
    again: Annotated[int, Field(ge=0, le=100)] = 0
    """Faces from this one up are rolled again, without end."""
    double: Annotated[int, Field(ge=0, le=100)] = 0
    """Faces from this one up count twice."""


class RollResult(Part):
    """One way that a play roll can come out. The first that holds is the result."""

    name: Label = "Result"
    """What the card calls it."""
    when: RollTest = 1
    """When it applies."""
    earns: Annotated[KeyName, Refers(("earn",))] = ""
    """An `[earn]` table with no dice, which this result pays."""
    counts: Annotated[int, Field(ge=-10, le=10)] = 0
    """What it adds to the character's next `[earn]` roll that is `counted`."""


class PlayRoll(Worded):
    """What `/roll` does with a trait or a number. Plain dice such as `1d20+5` work in every game."""

    kind: Literal["plain", "pool", "under", "sum"] = "plain"
    """The kind of roll. It counts a pool's successes, rolls one die under the rating, or adds it to dice."""
    die: Sides = 100
    """For `under`, the size of the die."""
    dice: Annotated[Written, Reads(dice=True)] = "2d6"
    """For `sum`, the dice."""
    difficulty: Annotated[int, Field(ge=0, le=limits.NUMBER)] = 1
    """For `pool` and `sum`, the difficulty when none is given."""
    levels: Annotated[dict[KeyName, Annotated[Written, Reads(("rating",))]], listed(20)] = {}
    """Named difficulties: the number to roll under, or else to reach. For `under`, the first is the usual."""
    succeeds: RollTest | None = None
    """For `under` and `sum`, when the roll succeeds, if not simply on meeting its number."""
    results: Annotated[tuple[RollResult, ...], listed(12)] = ()
    """Named results. Where none holds, it is Success or Failure."""
    chance_die: bool = False
    """For `pool`, whether a pool of 0 or less rolls one die that succeeds on its top face alone."""
    edge: Annotated[int, Field(ge=0, le=10)] = 0
    """For `under`, the most extra dice that `edge` may add."""
    edge_on_tens: bool = False
    """Whether the extra dice are tens dice, on a d100."""
    edge_names: tuple[Label, Label] = ("boon", "bane")
    """What one extra die is called, for and against."""
    categories: Categories = ()
    """The only categories that `/roll` suggests."""


class Need(Part):
    """A condition on spending."""

    that: TraitAmount = 1
    """What must hold."""
    otherwise: Prose = ""
    """What the player is told when it doesn't."""


class Spend(Worded):
    """Pay points to raise or gain a trait. The table's key is the kind of cost that it pays."""

    pools: Annotated[tuple[PoolName, ...], listed(10)] = ()
    """What it is paid from, in order. If left out, the first pool that is awarded."""
    commands: tuple[Literal["advance", "buy"], ...] = ("advance", "buy")
    """The commands that pay it."""
    needs: Annotated[tuple[Need, ...], listed(10)] = ()
    """Conditions besides the price."""
    gives: Gives = {}
    """Pools and traits that rise along with each step."""


class Stake(Worded):
    """Put points behind a roll of `[dice]` for a trait. `costs.roll` is the successes needed."""

    pool: PoolName = ""
    """The points staked. If left out, the first pool that is awarded."""
    dice: Annotated[int, Field(ge=0, le=20)] = 1
    """Dice rolled besides one for each point."""
    automatic: StakeAmount = 0
    """Successes added without a die."""
    loses: StakeAmount = 0
    """Points lost on a failure. One that loses none means a wait until the next session."""
    bets: Amount = 1
    """Whether a player may stake only part of their points."""


class Ticks(Worded):
    """How traits are marked for `[develop]`.

    Those with a `costs.roll` can be, unless the game has `[stake]`.
    """

    categories: Categories = ()
    """Further categories that can be ticked."""
    when: Annotated[Written, Reads((*ROLL_WORDS, "current"))] = "success"
    """Which play rolls tick the trait rolled. `current` is its rating on the sheet."""
    paid_from: PoolName = ""
    """A pool that pays 1 for each `/tick` by a player."""


class Check(Worded):
    die: Sides | None = None
    """The die of the check. With none, the trait always gains."""
    bonus: TraitAmount = 0
    """What is added to the die of the check."""
    needs: Annotated[Written, Reads((*COST_WORDS, "cost"))] = "cost + 1"
    """The lowest total that succeeds. `cost` is the trait's `costs.roll`, or else its rating."""
    gain: Gain = 1
    """What a success adds."""
    gain_on_failure: Gain = 0
    """What a failure adds."""


class Extra(Check):
    """A check that joins `/develop` once in a session, with no tick."""

    trait: TraitName = ""
    """The trait checked."""
    when: Amount = 1
    """It joins only while this holds."""


class Develop(Check):
    """Check each tick, and roll the gain."""

    label: Label = "development phase"
    """What the game calls it."""
    once_per_session: bool = False
    """Whether a trait is checked at most once in a session."""
    near_miss: Annotated[int, Field(ge=0, le=100)] = 0
    """A failure by this much or less goes in the recap."""
    also: Annotated[tuple[Extra, ...], listed(10)] = ()
    """Checks that need no tick."""


class Lesson(Check):
    """Growth in downtime: `[train]` under a teacher, or `[research]` alone."""

    categories: Categories = ()
    """The categories that can be studied. If left out, those that can be ticked."""
    teacher: Annotated[Written, Reads(COST_WORDS)] = "current + 1"
    """For `[train]`, the lowest rating that a teacher may have."""
    per_session: Amount = 0
    """How many lessons of either kind a character has in a session. 0 is no limit."""
    alternates: bool = False
    """Whether a trait raised this way must rise by `/develop` before its next lesson."""


class Phase(Part):
    """A stretch of play that a GM begins with `/phase`, in a game with checks or lessons."""

    label: Label = ""
    """What the game calls it."""
    title: Name = ""
    """The title when it begins. If left out, it is made from the label."""
    open: bool = True
    """Whether `[develop]`, `[train]` and `[research]` can be asked for during it."""
    says: Prose = ""
    """The line under its title. If left out, it says whether checks and lessons are open."""
    refusal: Prose = ""
    """What a player is told who asks while it is not open."""


class EarnResult(Part):
    """One way that a roll for points can come out. The first that holds is the result."""

    name: Label = "Result"
    """What the card calls it."""
    when: Annotated[Written, Reads(("total", "margin", "level"))] = 1
    """When it applies."""
    gives: EarnGives = {}
    """What it pays."""


class Earn(Worded):
    """An event or a roll that fills a pool, asked for with `/earn`."""

    label: Label = ""
    """What the game calls it."""
    dice: Annotated[Written, Reads(("level",), dice=True)] | None = None
    """What is rolled. With the `bonus`, it makes the `total`."""
    bonus: Amount = 0
    """What is added to the dice."""
    counted: bool = False
    """Whether it adds, and then clears, the play results that `counts`."""
    levels: Annotated[dict[Label, Annotated[int, Field(ge=0, le=limits.NUMBER)]], listed(25)] = {}
    """Difficulties or sizes to choose from. The chosen one is `level`, and `margin` is `total - level`."""
    gives: EarnGives = {}
    """What it pays, whatever the result."""
    results: Annotated[tuple[EarnResult, ...], listed(12)] = ()
    """Named results, each with what it pays."""
    offered: Literal["", "start", "end"] = ""
    """When it is put on a card for the party: at each session's start or end."""


class Convert(Worded):
    """One pool becomes another. The table's key is the pool that is given up."""

    to: PoolName = ""
    """The pool that is gained."""
    rate: Amount = 1
    """How many make one."""
    priced_as: CategoryName = ""
    """A category whose `costs.price` is the rate, so that `/campaign cost` can change it."""
    at_once: bool = False
    """Whether it happens by itself. Otherwise a player asks with `/convert`."""


class Track(Worded):
    """Something that happens when growth or an award takes a number past a threshold."""

    of: Receiver = ""
    """The pool or trait that is watched."""
    category: CategoryName = ""
    """The category of which each trait is watched, in place of `of`."""
    at: Annotated[tuple[Annotated[int, Field(ge=1, le=limits.POOL)], ...], listed(50)] = ()
    """The thresholds."""
    price: Annotated[Written, Reads(("new", "current"))] | None = None
    """What the pool pays for each step, in place of `at`. The steps are counted from `start`."""
    priced_as: CategoryName = ""
    """A category whose `costs.price` is the price of a step."""
    label: Label = ""
    """What a counted step is called, such as Tier."""
    start: Annotated[int, Field(ge=0, le=100)] = 0
    """The step that is held at first."""
    most: Annotated[int, Field(ge=1, le=100)] = 100
    """The highest step."""
    when: Amount = 1
    """It happens only while this holds."""
    gives: Gives = {}
    """What each threshold gives."""
    says: Prose = ""
    """News for the table, which follows the character's name."""

    @property
    def paid(self) -> bool:
        return self.price is not None or bool(self.priced_as)
