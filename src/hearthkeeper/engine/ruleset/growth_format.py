"""The tables of a ruleset that set up its dice and its ways to grow."""

from typing import Annotated, Literal

from pydantic import Field, WithJsonSchema

from ..basics import limits
from .fields import (
    POOL_WORDS,
    TRAIT_WORDS,
    Amount,
    Beneficiary,
    CategoryName,
    Group,
    KeyName,
    Label,
    Name,
    Part,
    Payer,
    PoolName,
    Prose,
    Reads,
    Receiver,
    Refers,
    Sides,
    TraitAmount,
    TraitName,
    Word,
    Worded,
    Written,
    listed,
)
from .step_format import AS_NEEDS, Gives, Groups, Need

ROLL_WORDS = (
    "success", "face", "target", "rating", "edge", "difficulty", "total", "margin", "successes", "ones",
    "dice",
)  # fmt: skip
RollTest = Annotated[Written, Reads((*ROLL_WORDS, *POOL_WORDS))]
TraitRollTest = Annotated[Written, Reads((*ROLL_WORDS, *POOL_WORDS, "current", "favored", "subject"))]
CHECK_WORDS = (*TRAIT_WORDS, "teacher")
CheckAmount = Annotated[Written, Reads(CHECK_WORDS)]
CheckGain = Annotated[Written, Reads(CHECK_WORDS, dice=True)]
EarnAmount = Annotated[Written, Reads(("total", "margin", "level"))]
EarnGives = Annotated[dict[Beneficiary, EarnAmount], listed(10)]
Thresholds = Annotated[
    tuple[Annotated[int, Field(ge=1, le=limits.POOL)], ...],
    listed(100),
    WithJsonSchema({"type": ["array", "string"], "items": {"type": "integer", "minimum": 1}}),
]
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
    ones_cancel: bool = False
    """Whether each 1 takes a success away, down to none. It rules out `again`, `double` and `pairs`."""
    pairs: bool = False
    """Whether each pair of top faces counts 2 more. It rules out `again` and `double`."""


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
    """The kind of roll. It counts a pool's successes, rolls under the rating, or adds it to dice."""
    die: Sides = 100
    """For `under`, the size of the die."""
    dice_count: Annotated[int, Field(ge=1, le=10)] = 1
    """For `under`, how many of that die are added up, such as 3 for 3d6. More than 1 rules out `edge`."""
    dice: Annotated[Written, Reads(dice=True)] = "2d6"
    """For `sum`, the dice. It may be 0 where each trait brings its own, by `rolled_as`."""
    difficulty: Annotated[int, Field(ge=0, le=limits.NUMBER)] = 1
    """For `pool` and `sum`, the difficulty when none is given."""
    difficulty_is: Literal["successes", "target"] = "successes"
    """For `pool`, what a difficulty sets. With `target`, the lowest face that succeeds; one will do."""
    levels: Annotated[dict[KeyName, Annotated[Written, Reads(("rating",))]], listed(20)] = {}
    """Named difficulties: the number to roll under, or else to reach. For `under`, the first is the usual."""
    succeeds: RollTest | None = None
    """For `under` and `sum`, when the roll succeeds, if not simply on meeting its number."""
    results: Annotated[tuple[RollResult, ...], listed(12)] = ()
    """Named results. Where none holds, it is Success or Failure."""
    chance_die: bool = False
    """For `pool`, whether a pool of 0 or less rolls one die that succeeds on its top face alone."""
    empty: Literal["", "worst_of_two"] = ""
    """For `pool`, what a pool of 0 or less rolls. With `worst_of_two`, the lower of two dice counts."""
    marked: Amount = 0
    """For `pool`, how many of its dice are set apart, for the words `marked_ones` and `marked_tops`."""
    marked_name: Label = "marked"
    """What the card calls those dice, such as Hunger."""
    edge: Annotated[int, Field(ge=0, le=10)] = 0
    """For `under`, the most extra dice that `edge` may add."""
    edge_on_tens: bool = False
    """Whether the extra dice are tens dice, on a d100."""
    edge_names: tuple[Label, Label] = ("boon", "bane")
    """What one extra die is called, for and against."""
    categories: Categories = ()
    """The only categories that `/roll` suggests."""

    @property
    def under_dice(self) -> str:
        """`d100`, or `3d6`."""
        return f"{self.dice_count}d{self.die}" if self.dice_count > 1 else f"d{self.die}"


class Spend(Worded):
    """Pay points to raise or gain a trait. The table's key is the kind of cost that it pays."""

    pools: Annotated[tuple[PoolName, ...], listed(10)] = ()
    """What it is paid from, in order. If left out, the first pool that is awarded."""
    commands: tuple[Literal["advance", "buy"], ...] = ("advance", "buy")
    """The commands that pay it."""
    needs: Annotated[tuple[Need, ...], listed(10), AS_NEEDS] = ()
    """Requirements for buying this way alone."""
    gives: Gives = {}
    """Pools and traits that rise along with each step."""
    several: bool = False
    """Whether one card may take several steps, as in `Fighter 3, Wizard 2`. Each is taken in turn."""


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
    when: TraitRollTest = "success"
    """Which play rolls tick the trait rolled. `current` is its rating on the sheet."""
    paid_from: PoolName = ""
    """A pool that pays 1 for each `/tick` by a player."""
    paid_for: Categories = ()
    """The only categories whose ticks that pool pays for. If left out, it pays for all."""


class Counter(Worded):
    """A count that each trait keeps for itself. Formulas about a trait read it by this table's key."""

    label: Label = ""
    """What it counts, in the plural."""
    of: Groups = ()
    """The traits that keep it. If left out, all do."""
    on_roll: TraitRollTest = 0
    """Which play rolls add 1 for the trait rolled."""
    on_raise: TraitAmount = 0
    """What each step of growth adds, such as `1`."""
    per: Annotated[Written, Reads(("rating", "session"))] = 0
    """It starts again from 0 when this changes, such as `"rating"`, `"session"` or `"Level"`."""


class Choice(Worded):
    """Something that the player picks on the card, before a GM approves.

    With `among`, a `gives` names it as what receives. With `words`, a formula compares it with one.
    """

    asks: Label = ""
    """The question on the card."""
    among: Annotated[
        tuple[Annotated[Name, Refers(("category", "set", "trait", "pool"))], ...], listed(50)
    ] = ()
    """The traits or pools to pick from. It leaves out the trait being raised, and any that can't rise."""
    words: Annotated[tuple[Word, ...], listed(25)] = ()
    """The words to pick from, in place of `among`."""
    where: TraitAmount = 1
    """A trait is offered only if this holds for it."""
    cap: TraitAmount | None = None
    """How high it can take a trait, in place of that trait's cap."""


class CheckNeed(Need):
    """One requirement of a check or a lesson."""

    that: CheckAmount = 1
    """What must hold."""


class Check(Worded):
    """A roll to see whether a trait grows, and what it then gains."""

    die: Sides | None = None
    """The die of the check. With none, it always succeeds."""
    dice: Annotated[int, Field(ge=1, le=10)] = 1
    """How many of that die are rolled and added up."""
    bonus: CheckAmount = 0
    """What is added to the die of the check."""
    needs: Annotated[Written, Reads((*CHECK_WORDS, "cost"))] = "cost + 1"
    """The lowest total that succeeds. `cost` is the trait's `costs.roll`, or else its rating."""
    under: bool = False
    """Whether the total must be at or under `needs` instead, which is then `cost` if left out."""
    gain: CheckGain = 1
    """What a success adds."""
    gain_on_failure: CheckGain = 0
    """What a failure adds."""
    gives: Annotated[dict[Beneficiary, CheckGain], listed(10)] = {}
    """What a success hands out besides its `gain`, such as experience in one of the trait's counters."""
    lowers: bool = False
    """Whether a gain below 0 lowers the trait. Otherwise it counts as 0."""
    cap: CheckAmount | None = None
    """The highest rating that this way of growing reaches, if that is below the trait's cap."""
    requires: Annotated[tuple[CheckNeed, ...], listed(10), AS_NEEDS] = ()
    """Requirements for growing this way alone."""
    pays: Annotated[dict[Payer, CheckAmount], listed(10)] = {}
    """Pools, traits and counters that each try takes from, whether or not it succeeds."""


class Variant(Check):
    """How a check or a lesson differs for a category, a set or a trait. What it leaves out is as usual."""

    die: Annotated[int, Field(ge=0, le=100)] | None = None
    """The die of the check, or 0 for none."""


class VariedCheck(Check):
    by: Annotated[dict[Group, Variant], listed(30)] = {}
    """Categories, sets and traits for which it differs. Naming one here lets it grow this way."""


class Extra(Check):
    """A check that joins `/develop` once in a session, with no tick."""

    trait: TraitName = ""
    """The trait checked."""
    when: Amount = 1
    """It joins only while this holds."""


class Develop(VariedCheck):
    """Check each tick, and roll the gain."""

    label: Label = "development phase"
    """What the game calls it."""
    once_per_session: bool = False
    """Whether a trait is checked at most once in a session."""
    near_miss: Annotated[int, Field(ge=0, le=100)] = 0
    """A failure by this much or less goes in the recap."""
    also: Annotated[tuple[Extra, ...], listed(10)] = ()
    """Checks that need no tick."""


class Practice(VariedCheck):
    """A check that `/advance` makes with no tick, as a rule for what it `pays`."""

    categories: Categories = ()
    """The categories whose traits can be checked, once the character can use them."""
    once_per_session: bool = False
    """Whether a trait is checked at most once in a session."""


class Lesson(VariedCheck):
    """Growth in downtime: `[train]` under a teacher, or `[research]` alone."""

    categories: Categories = ()
    """The categories that can be studied. If left out, those that can be ticked."""
    teacher: TraitAmount = "current + 1"
    """For `[train]`, the lowest rating that a teacher may have."""
    per_session: Amount = 0
    """How many lessons of either kind a character has in a session. 0 is no limit."""
    alternates: bool = False
    """Whether a trait raised this way must rise by `[practice]`, or else `[develop]`, before the next."""


class Phase(Part):
    """A stretch of play that a GM begins with `/phase`, in a game with checks or lessons."""

    label: Label = ""
    """What the game calls it."""
    title: Name = ""
    """The title when it begins. If left out, it is made from the label."""
    open: bool = True
    """Whether checks and lessons can be asked for during it."""
    says: Prose = ""
    """The line under its title. If left out, it says whether checks and lessons are open."""
    refusal: Prose = ""
    """What a player is told who asks while it is not open."""


class EarnResult(Part):
    """One way that a roll for points can come out. The first that holds is the result."""

    name: Label = "Result"
    """What the card calls it."""
    when: EarnAmount = 1
    """When it applies."""
    gives: EarnGives = {}
    """What it pays."""


class EarnNeed(Need):
    """One requirement for earning."""

    that: Annotated[Written, Reads(("level",))] = 1
    """What must hold."""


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
    levels: Annotated[dict[Label, Amount], listed(25)] = {}
    """Difficulties or sizes to choose from. The chosen one is `level`, and `margin` is `total - level`.

    Each is the same for the whole party, so a formula here reads options and what is the group's.
    """
    gives: EarnGives = {}
    """What it pays, whatever the result."""
    results: Annotated[tuple[EarnResult, ...], listed(12)] = ()
    """Named results, each with what it pays."""
    requires: Annotated[tuple[EarnNeed, ...], listed(10), AS_NEEDS] = ()
    """What must hold for a character to earn it. On the party's card, the others are left out."""
    per_session: Amount = 0
    """How often a character may earn it in a session. 0 is no limit."""
    shared: bool = False
    """Whether it happens once for the whole group. What isn't the group's own goes to each member."""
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
    at: Thresholds = ()
    """The thresholds, or the name of a list in `[lists]`."""
    price: Annotated[Written, Reads(("new", "current"))] | None = None
    """What the pool pays for each step, in place of `at`. The steps are counted from `start`."""
    priced_as: CategoryName = ""
    """A category whose `costs.price` is the price of a step."""
    label: Label = ""
    """What a counted step is called, such as Tier."""
    start: Annotated[int, Field(ge=0, le=100)] = 0
    """The step that is held at first, which `step(…)` counts from."""
    most: Annotated[int, Field(ge=1, le=100)] = 100
    """The highest step that is paid for."""
    when: Amount = 1
    """It happens only while this holds."""
    gives: Gives = {}
    """What each threshold gives."""
    says: Prose = ""
    """News for the table, which follows the character's name."""

    @property
    def paid(self) -> bool:
        return self.price is not None or bool(self.priced_as)
