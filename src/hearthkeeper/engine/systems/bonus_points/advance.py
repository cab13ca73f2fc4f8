"""The advancement roll, and purchases."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from ...book import GIVEN
from ...costs import cost_row, price_of, step_cost
from ...draft import Draft, require_points
from ...odds import percent
from ...refusal import Refusal
from ...sheet import Sheet, Trait
from ...table import Table
from ...terms import Scene, Terms
from ...traits import claim_note, claim_trait, find_trait, growth_title, next_rating, parent_name
from ...words import count, text
from .pool import pool_dice

USUAL_CAP = 5
_WORDS = {
    "new": "new rating",
    "current": "current rating",
    "skill": "its Skill",
    "+": " + ",
    "-": " − ",
    "*": " × ",
}
_IN_WORDS = re.compile("|".join(map(re.escape, _WORDS)))


@dataclass(frozen=True, slots=True)
class Target:
    """What one advance must reach."""

    new: int
    needed: int
    why: str


def is_waiting(table: Table, who: Sheet) -> bool:
    return who.marks.get("wait") == table.session


def automatic(table: Table, dice: int) -> int:
    return int(table.option("auto_success") == "on" and dice >= table.game.book.rules["target"])


def chance_at(table: Table, stake: int, needed: int) -> Fraction:
    return pool_dice(table.game.book).chance(1 + stake, needed - automatic(table, 1 + stake))


def target_of(table: Table, who: Sheet, trait: Trait, rating: int | None = None) -> Target:
    category = table.category(trait.category)
    if source := table.game.book.rules.get("favor_from", {}).get(category.key):
        trait = replace(trait, favor=find_trait(table, who, source).favor)
    row = cost_row(table, trait, "roll")
    if row is None:
        raise _not_this_way(table, trait)
    if category.once and not trait.rating and "rating" in row and rating is None and category.cap != 1:
        raise Refusal(f"Give the `rating` of {trait.name}, which sets the successes needed. {category.note}")
    new = next_rating(table, who, trait, rating)
    favor = trait.favor if trait.favor in category.costs["roll"] else "normal"
    name = f"{'' if favor == 'normal' else favor} {category.key.replace('-', ' ').title()}".strip()
    why = f"{name}: {_IN_WORDS.sub(lambda found: _WORDS[found[0]], row)}"
    if (category.key, "roll", favor) in table.house_rules:
        why += ", house rule"
    return Target(new, max(1, step_cost(who, trait, row, new)), why)


def stake_of(table: Table, who: Sheet, bet: int | None) -> int:
    held = who.pool("bp")
    if bet is None or bet == held:
        return held
    if table.option("bets") == "off":
        raise Refusal("Bets are off in this campaign, so all BP are staked. Leave `bet` out.")
    if not 0 <= bet <= held:
        raise Refusal(
            f"{who.name} has {held} BP, so can't bet {bet}. Bet from 0 to {held}, or leave `bet` out."
        )
    return bet


def _loss(table: Table, held: int, stake: int) -> int:
    rule = table.option("failure")
    if rule == "cost":
        return min(held, int(table.option("failure_cost")))
    return stake if rule == "all" else 0


def _rests_on(table: Table, who: Sheet, trait: Trait) -> list[str]:
    """The other traits that set this one's cost or lift its cap."""
    rules = table.game.book.rules
    by_category = {
        "specialty": [parent_name(trait.name) or ""],
        "epic": ["Legend", trait.key.removeprefix("epic")],
        "willpower": rules.get("willpower_from", []),
    }
    lifters = [t.name for t in who.traits.values() if t.category == rules.get("raises_caps")]
    past_usual_cap = trait.rating > USUAL_CAP and not table.category(trait.category).cap
    return [*by_category.get(trait.category, []), *(lifters if past_usual_cap else [])]


def _not_this_way(table: Table, trait: Trait) -> Refusal:
    if cost_row(table, trait, "price"):
        return Refusal(f"{trait.name} ({trait.category}) is bought, not rolled. Use `/buy`.")
    if cost_row(table, trait, "roll"):
        return Refusal(f"{trait.name} ({trait.category}) is rolled for, not bought. Use `/advance`.")
    return Refusal(f"{trait.name} ({trait.category}) is neither rolled nor bought. Use `/character set`.")


def advance(
    scene: Scene,
    trait: str,
    bet: int | None = None,
    category: str | None = None,
    favor: str | None = None,
    rating: int | None = None,
) -> Terms:
    table, who = scene.table, scene.who
    found = claim_trait(table, who, trait, category, favor)
    target = target_of(table, who, found, rating)
    if is_waiting(table, who):
        raise Refusal(f"{who.name} failed a roll this session, and must wait until a GM's `/session start`.")
    held, stake = who.pool("bp"), stake_of(table, who, bet)
    dice, loss = 1 + stake, _loss(table, held, stake)
    bonus, odds = automatic(table, dice), percent(chance_at(table, stake, target.needed))
    once = table.category(found.category).once
    waits = f"keeps {held} BP, waits for the next session"

    def settle(draft: Draft) -> str:
        d10s = pool_dice(table.game.book)
        rolled = sum(map(d10s.worth, d10s.roll(draft, dice)))
        total, parts = (
            count(rolled + bonus, "success", "successes"),
            f" ({rolled} + 1 automatic)" if bonus else "",
        )
        draft.say(f"{total}{parts}, needed {target.needed} · the odds were {odds}")
        if rolled + bonus >= target.needed:
            draft.say(f"{draft.grow(who, found, target.new)} · {draft.add(who, 'bp', -stake)}")
            if once:
                return f"Success: {who.name} learns {found.name}"
            return (
                f"Success: {who.name} raises {found.name} to {table.game.show(table, found.at(target.new))}"
            )
        if loss:
            draft.say(draft.add(who, "bp", -loss))
        else:
            draft.mark(who, "wait", table.session)
            draft.say(f"{who.name} keeps {held} BP and waits for the next session.")
        if rolled + bonus == target.needed - 1:
            draft.highlight("near-miss", f"{who.name} was one success short of {found.name} {target.new}")
        return f"Failure: {who.name} does not {'learn' if once else 'raise'} {found.name}"

    steps = target.new - found.rating
    lines = [
        f"{count(dice, 'die', 'dice')} (1 + {stake} BP){' + 1 automatic success' if bonus else ''} · needs "
        f"{count(target.needed, 'success', 'successes')} ({target.why}) · {odds}",
        f"Success: {found.name} {'learned' if once else target.new}, BP {held} → {held - stake}",
        f"Failure: {f'BP {held} → {held - loss}' if loss else waits}",
        f"⚠ {steps} dots at once, priced as the last." if steps > 1 and not once else "",
        f"⚠ Its rating, {target.new}, is the player's claim." if once and rating else "",
        claim_note(who, found, category, favor),
    ]
    uses = [
        who.slot("pool", "bp"),
        who.slot("mark", "wait"),
        *(who.slot("trait", name) for name in _rests_on(table, who, found.at(target.new))),
    ]
    words = text(growth_title(table, who, found, target.new), lines)
    return Terms(scene, words, settle, about=[who.slot("trait", found.name)], uses=uses)


def buy(scene: Scene, trait: str, price: int | None = None, category: str | None = None) -> Terms:
    table, who = scene.table, scene.who
    found = claim_trait(table, who, trait, category)
    row = cost_row(table, found, "price")
    if row is None:
        raise _not_this_way(table, found)
    new = next_rating(table, who, found, None)
    cost = price_of(who, found, row, new, price)
    require_points(table, who, "bp", cost)

    def settle(draft: Draft) -> str:
        draft.say(f"{draft.grow(who, found, new)} · {draft.add(who, 'bp', -cost)}")
        draft.say("The price is the player's word." if row == GIVEN else "", claim_note(who, found, category))
        return f"{who.name} buys {found.name} for {cost} BP"

    return scene.certain(f"{who.name} asks to buy {found.name} for {cost} BP", settle)
