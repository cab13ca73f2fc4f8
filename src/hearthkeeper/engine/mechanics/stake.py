"""Stake: put points behind a roll for a trait."""

import re
from dataclasses import dataclass
from fractions import Fraction

from ..basics import limits
from ..basics.refusal import Refusal
from ..basics.words import count, text
from ..dice.chance import percent
from ..dice.pool import PoolDice
from ..play.costs import Row, cost_row, favored, step_cost
from ..play.draft import Draft
from ..play.lookup import claim_note
from ..play.scope import Scope
from ..play.table import Table
from ..play.terms import Scene, Terms
from ..play.traits import growth_title, next_rating
from ..ruleset.formula import parse
from ..ruleset.growth_format import Stake
from ..state import tallies
from ..state.sheet import Sheet, Trait

WAIT = "wait"
_WORDS = {
    "new": "new rating",
    "current": "current rating",
    "skill": "its Skill",
    "+": " + ",
    "-": " − ",
    "*": " × ",
}
_IN_WORDS = re.compile(r"\b(?:new|current|skill)\b|[-+*]")


@dataclass(frozen=True, slots=True)
class Target:
    """What one advance must reach."""

    new: int
    needed: int
    why: str


def pool_dice(table: Table) -> PoolDice:
    dice = table.rules.dice
    assert dice  # the ruleset's check asks for it
    return PoolDice(dice.sides, dice.target, dice.again, dice.double)


def rule_of(table: Table) -> Stake:
    assert table.rules.stake  # asked only in a game that has one
    return table.rules.stake


def pool_of(table: Table) -> str:
    return rule_of(table).pool or table.rules.main_pool


def row_of(table: Table, who: Sheet, trait: Trait) -> Row | None:
    """The successes needed, if this trait is staked on."""
    staked = table.rules.stake and table.rules.rule_of(trait).grows
    return cost_row(table, favored(table, who, trait), "roll") if staked else None


def is_waiting(table: Table, who: Sheet, session: int = 0) -> bool:
    return bool(table.rules.stake and table.used(who, WAIT, session))


def _scope(table: Table, who: Sheet, stake: int) -> Scope:
    return Scope(table, who, stake=stake, dice=rule_of(table).dice + stake)


def automatic(table: Table, who: Sheet, stake: int) -> int:
    return max(0, min(_scope(table, who, stake).value(rule_of(table).automatic), limits.NUMBER))


def loss_of(table: Table, who: Sheet, stake: int) -> int:
    return max(0, min(_scope(table, who, stake).value(rule_of(table).loses), who.pool(pool_of(table))))


def chance_at(table: Table, who: Sheet, stake: int, needed: int) -> Fraction:
    return pool_dice(table).chance(rule_of(table).dice + stake, needed - automatic(table, who, stake))


def target_of(table: Table, who: Sheet, trait: Trait, row: Row, rating: int | None = None) -> Target:
    category = table.category(trait.category)
    if (
        category.once
        and not (category.unrated or trait.rating or rating)
        and "rating" in parse(str(row)).names
    ):
        raise Refusal(f"Give the `rating` of {trait.name}, which sets the successes needed. {category.note}")
    new = next_rating(table, who, trait, rating)
    name = f"{'' if row.favor == 'normal' else row.favor} {category.key.replace('-', ' ').title()}".strip()
    why = f"{name}: {_IN_WORDS.sub(lambda found: _WORDS[found[0]], parse(str(row)).source)}"
    if (category.key, "roll", row.favor) in table.house_rules:
        why += ", house rule"
    needed = max(1, step_cost(who, trait, row, new))
    if needed > limits.NUMBER:
        raise Refusal(
            f"`{row}` comes to {needed} successes here, past the limit of {limits.NUMBER:,}. "
            "A GM can change it with `/campaign cost`."
        )
    return Target(new, needed, why)


def most_stake(table: Table, who: Sheet) -> int:
    return max(0, min(who.pool(pool_of(table)), limits.NUMBER))


def takes_bets(table: Table, who: Sheet) -> bool:
    return bool(Scope(table, who).value(rule_of(table).bets))


def stake_of(table: Table, who: Sheet, bet: int | None) -> int:
    most, label = most_stake(table, who), table.game.pool(pool_of(table)).label
    if bet is None or bet == most:
        return most
    if not takes_bets(table, who):
        raise Refusal(f"Bets are off in this campaign, so all {label} are staked. Leave `bet` out.")
    if not 0 <= bet <= most:
        held = who.pool(pool_of(table))
        raise Refusal(
            f"{who.name} has {held} {label}, so can't bet {bet}. Bet from 0 to {most}, or leave `bet` out."
        )
    return bet


def require_free(table: Table, who: Sheet) -> None:
    if is_waiting(table, who):
        raise Refusal(f"{who.name} failed a roll this session, and must wait until a GM's `/session start`.")


def terms_of(
    scene: Scene, trait: Trait, target: Target, bet: int | None, claim: tuple[str | None, str | None]
) -> Terms:
    table, who, pool = scene.table, scene.who, pool_of(scene.table)
    # A card that outlasts a wait in its own session has waited, and rolls in this one.
    session = table.session if is_waiting(table, who, scene.session) else scene.session
    if session == table.session:
        require_free(table, who)
    held, stake, label = who.pool(pool), stake_of(table, who, bet), table.game.pool(pool).label
    free, loss, bonus = rule_of(table).dice, loss_of(table, who, stake), automatic(table, who, stake)
    odds, once = percent(chance_at(table, who, stake, target.needed)), table.category(trait.category).once
    needs = f"needs {count(target.needed, 'success', 'successes')}"
    waits = "waits for the next session" if session == table.session else f"has had session {session}'s roll"

    def settle(draft: Draft) -> str:
        dice = pool_dice(table)
        waves = dice.roll(draft.roll, free + stake)
        total, parts = (
            dice.successes(waves) + bonus,
            f" ({dice.successes(waves)} + {bonus} automatic)" * bool(bonus),
        )
        draft.say(*dice.shown(waves))
        draft.say(
            f"{count(total, 'success', 'successes')}{parts}, needed {target.needed} · the odds were {odds}"
        )
        if total >= target.needed:
            draft.say(f"{draft.grow(who, trait, target.new)} · {draft.add(who, pool, -stake)}")
            grown = f"raises {trait.name} to {table.game.show(table, trait.at(target.new))}"
            return f"Success: {who.name} {f'learns {trait.name}' if once else grown}"
        if loss:
            draft.say(draft.add(who, pool, -loss))
            draft.highlight("setback", f"{who.name} lost {loss} {label} on a roll for {trait.name}")
        else:
            draft.use(who, WAIT)
            draft.say(f"{who.name} keeps {held} {label} and {waits}.")
        if total == target.needed - 1:
            draft.highlight("near-miss", f"{who.name} was one success short of {trait.name} {target.new}")
        elif not loss:
            draft.highlight("setback", f"{who.name} failed a roll for {trait.name}")
        return f"Failure: {who.name} does not {'learn' if once else 'raise'} {trait.name}"

    steps, rolled = target.new - trait.rating, count(free + stake, "die", "dice")
    extra = f" + {count(bonus, 'automatic success', 'automatic successes')}" if bonus else ""
    lines = [
        f"{rolled} ({free} + {stake} {label}){extra} · {needs} ({target.why}) · {odds}",
        f"Success: {trait.name} {'learned' if once else target.new}, {label} {held} → {held - stake}",
        f"Failure: {f'{label} {held} → {held - loss}' if loss else f'keeps {held} {label}, {waits}'}",
        f"⚠ {steps} dots at once, priced as the last." if steps > 1 and not once else "",
        f"⚠ Its rating, {target.new}, is the player's claim."
        if once and "rating" in scene.request.options
        else "",
        claim_note(who, trait, *claim),
    ]
    return Terms(
        scene,
        text(growth_title(table, who, trait, target.new), lines),
        settle,
        about=[who.slot("trait", trait.name)],
        session=session,
        brief=f"{rolled}, {needs} · {odds}",
        spends={who.slot("pool", pool): stake},
    )


def lift_outdated_waits(draft: Draft) -> None:
    """A wait is the price of a failure that costs nothing. Once the rules give it a cost, the wait goes."""
    before = draft.table
    if not before.rules.stake:
        return
    after = draft.table_now
    for who in before.characters:
        stake = most_stake(before, who)
        if is_waiting(before, who) and loss_of(after, who, stake) > loss_of(before, who, stake):
            draft.marks(who, tallies.cleared(WAIT))
            draft.say(f"{who.name} no longer waits.")
