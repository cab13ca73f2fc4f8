"""Growing a trait, and handing out what a rule gives. Each can lead to the other."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..basics import limits
from ..basics.messages import joined, msg
from ..play.describe import at_its_limit, labelled, rating_words
from ..play.draft import Draft
from ..play.groups import members_of
from ..play.lookup import lookup_trait
from ..play.requirements import furthest
from ..play.scope import Scope
from ..play.steps import counts_for_step, step_scope
from ..play.table import Table
from ..play.terms import ActionContext
from ..play.traits import cap_for, replaced_by, within_bounds
from ..ruleset.formula import Node, number
from ..ruleset.working import rolled, shown, ways_of
from ..state.sheet import Sheet, Trait
from .recipients import Recipient, recipients

Gift = tuple[Recipient, Node]
_DEEPEST_GIFT = 5
_MOST_PASSED_ON = 50


def roll_gain(draft: Draft, gain: Node) -> tuple[int, str]:
    """The amount, and its dice in words; no words if it has none."""
    amount = rolled(gain, draft.roll)
    if gain.op == "number":
        return amount, ""
    dice = shown(gain)
    if gain.op == "dice" and gain.parts[0].number == 1:
        dice = f"d{gain.parts[1].number}"
    return amount, msg("{dice}: {amount}", dice=dice, amount=amount)


def raised(draft: Draft, who: Sheet, trait: Trait, amount: int, cap: int | None = None) -> int:
    """The rating after a gain. It stops at the cap, and a rating already over that is kept."""
    wanted = trait.at(within_bounds(draft.table, trait, trait.rating + amount))
    if cap is None:
        cap = cap_for(
            draft.table_now if draft.table.rules.shared_categories else draft.table,
            draft.now(who.owner),
            wanted,
        )
    return min(wanted.rating, max(trait.rating, cap))


def gifts_of(scope: Scope, gives: Mapping[str, str | int], occasion: str = "") -> list[Gift]:
    """All is worked out on the sheet as it stands, so that one gift can't alter the next."""
    gifts: list[Gift] = []
    for name, formula in gives.items():
        gain = scope.dice(formula)
        if gain != number(0):
            gifts += ((each, gain) for each in recipients(scope, name, max(ways_of(gain)) > 0, occasion))
    return gifts


def hand_out(draft: Draft, who: Sheet, gifts: Iterable[Gift], givers: Sequence[str] = ()) -> list[str]:
    """Returns each change in words. A trial names the dice that will be rolled."""
    lines: list[str] = []
    for recipient, gain in gifts:
        if draft.is_trial and gain.op != "number":
            lines.append(
                msg(
                    "{receiver:capital} + {dice}", receiver=label_of(draft.table, recipient), dice=shown(gain)
                )
            )
            _ask_what_it_leads_to(draft, who, (recipient, number(max(ways_of(gain)))), givers)
            continue
        amount, dice = roll_gain(draft, gain)
        line, *further = _receive(draft, who, recipient, amount, givers)
        if dice:
            line = joined(" · ", [line, msg("🎲 {dice}", dice=dice)])
        lines += [line, *further]
    return [line for line in lines if line]


def label_of(table: Table, recipient: Recipient) -> str:
    if recipient.counter:
        return table.rules.counters[recipient.counter].label
    what = recipient.what
    return what.name if isinstance(what, Trait) else table.game.pool(what).label


def _ask_what_it_leads_to(draft: Draft, who: Sheet, best: Gift, givers: Sequence[str]) -> None:
    """The receiver's own gifts may hold a choice, which must be made before the dice fall."""
    if draft.table.rules.choices:
        trial = draft.as_trial()
        hand_out(trial, who, [best], givers)
        draft.passed_on = trial.passed_on


def _receive(draft: Draft, who: Sheet, recipient: Recipient, amount: int, givers: Sequence[str]) -> list[str]:
    if not isinstance(recipient.what, Trait):
        return [_to_pool(draft, who, recipient.what, amount)]
    table = draft.table_now
    now = draft.now(who.owner)
    known = lookup_trait(table, now, recipient.what.name)
    trait = known or recipient.what
    if not (amount and (who.name or trait.category in table.rules.shared_categories)):
        return [""]
    if not _fits(table, now, trait):
        return [msg("There is no room on the sheet for {trait}.", trait=trait.name)]
    if recipient.counter:
        if known is None:  # or its count could never be found
            draft.put(who, [trait])
        return [draft.count(who, trait, {recipient.counter: amount})]
    allowed = furthest(Scope(table, now, trait), amount) if recipient.is_bound else amount
    new = raised(draft, who, trait, allowed, recipient.cap)
    if new == trait.rating:
        return [msg("{trait} stays {rating}, its limit", trait=trait.name, rating=rating_words(table, trait))]
    at_limit = new != trait.rating + amount
    if amount > 0:
        return take_rise(draft, rise_of(draft, who, trait, new, givers), at_limit)
    return [draft.grow(who, trait, new, at_limit)]


def _fits(table: Table, who: Sheet, trait: Trait) -> bool:
    held = table.keeper(who, trait).traits
    if trait.key in held:
        return True
    leaving = replaced_by(table, who, trait)
    kin = [other for other in held.values() if other.category == trait.category and other not in leaving]
    most = table.category(trait.category).most
    return len(held) < limits.TRAITS and (most is None or len(kin) < most)


class Rise(NamedTuple):
    """A trait's rise, with what it brings. It is worked out before anything is paid for it."""

    scope: Scope
    trait: Trait
    new: int
    gifts: list[Gift]
    counts: Mapping[str, int]
    givers: Sequence[str]  # the keys of the traits whose gifts have led to this one


def rise_of(
    draft: Draft, who: Sheet, trait: Trait, new: int, givers: Sequence[str] = (), occasion: str = ""
) -> Rise:
    scope = step_scope(draft.table_now, draft.now(who.owner), trait, new)
    gives = draft.table.rules.step_rule(trait).gives
    gifts = gifts_of(scope, gives, occasion) if _passes_on(draft, scope, givers) else []
    return Rise(scope, trait, new, gifts, counts_for_step(scope), givers)


def take_rise(draft: Draft, rise: Rise, at_limit: bool = False) -> list[str]:
    """Every way of growing ends here. Returns the change in words, and then all that it brings.

    `at_limit` says that a larger gain was cut short.
    """
    scope = rise.scope
    who = scope.who
    givers = [*rise.givers, rise.trait.key]
    if rise.counts:  # on top of the counts as they are now, since the price may have been paid from them
        draft.count(who, rise.trait, rise.counts)
    changes = []
    brought = []
    whole = draft.table.rules.raised_together.get(rise.trait.key)
    if whole and rise.new > rise.trait.rating:
        for member in (each for each in members_of(scope.table, who, whole) if each.rating < rise.new):
            change, *further = take_rise(draft, rise_of(draft, who, member, rise.new, givers), at_limit)
            changes.append(change)
            brought += further
    else:
        changes.append(_move(draft, who, rise.trait, rise.new, at_limit))
    for other in replaced_by(scope.table, who, rise.trait):
        draft.remove(who, other)
        changes.append(msg("in place of {replaced}", replaced=other.name))
    return [joined(", ", changes), *brought, *hand_out(draft, who, rise.gifts, givers)]


def brought_by(context: ActionContext, who: Sheet, trait: Trait, new: int) -> list[str]:
    """For a card whose dice are still to fall: what this rise would bring. Trying it asks its choices."""
    rules = context.table.rules
    own = rules.step_rule(trait)
    if not (own.gives or own.replaces or rules.choices):
        return []
    trial = Draft(context, None)
    replaced = replaced_by(context.table, who, trait)
    _, *brought = take_rise(trial, rise_of(trial, who, trait, new))
    context.table.game.follow_up(trial)
    brought += (msg("{removed} removed", removed=other.name) for other in replaced)
    return [msg("If it rises: {brought}", brought=joined(" · ", brought))] if brought else []


def _passes_on(draft: Draft, scope: Scope, givers: Sequence[str]) -> bool:
    """A gift leads to the receiver's own gifts, but never round in a ring, nor without end."""
    trait = scope.trait
    assert trait  # only a trait grows
    if not givers:
        return True
    if trait.key in givers or not draft.table.rules.step_rule(trait).gives:
        return False
    draft.passed_on[scope.who.owner] += 1
    return len(givers) <= _DEEPEST_GIFT and draft.passed_on[scope.who.owner] <= _MOST_PASSED_ON


def _move(draft: Draft, who: Sheet, trait: Trait, new: int, at_limit: bool) -> str:
    table = draft.table
    if new == trait.rating:
        rating = rating_words(table, trait)
        return msg("{trait} stays {rating} for now, and the step counts", trait=trait.name, rating=rating)
    if not table.category(trait.category).lowers or new > trait.rating:
        return draft.grow(who, trait, new, at_limit)
    levels: dict[int, str] = {0: msg("gone"), **dict(enumerate(table.category(trait.category).levels, 1))}
    lowered = msg(
        "{trait}: {before} → {after}",
        trait=trait.name,
        before=levels.get(trait.rating, trait.rating),
        after=levels.get(new, new),
    )
    if table.category(trait.category).unrated:
        lowered = msg("{lost} lost", lost=trait.name)
    line = joined(", ", [lowered, *draft.rate(who, trait, new)])
    draft.highlight("growth", labelled(who.name, line))
    return line


def _to_pool(draft: Draft, who: Sheet, pool: str, amount: int) -> str:
    held = draft.now(draft.table.holder(who, pool).owner).pools.get(pool, 0)
    lowest = -limits.POOL if draft.table.game.pool(pool).debt else min(held, 0)
    possible = max(lowest, min(held + amount, limits.POOL)) - held
    if possible == amount:
        return draft.add(who, pool, amount) if amount else ""
    if possible:
        return at_its_limit(draft.add(who, pool, possible))
    label = draft.table.game.pool(pool).label
    return at_its_limit(msg("{pool:capital} stays {held:figure}", pool=label, held=held))
