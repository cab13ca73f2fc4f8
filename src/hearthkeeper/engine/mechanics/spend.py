"""Spend: pay from a pool, and raise or gain a trait."""

from dataclasses import dataclass, replace

from ..basics.messages import joined, msg
from ..basics.refusal import Refusal
from ..basics.words import listing
from ..play.costs import Row, cost_row, favored, price_of
from ..play.describe import amount_of, labelled
from ..play.draft import Draft, require_points
from ..play.lookup import claim_note
from ..play.scope import Scope
from ..play.table import Table
from ..play.terms import ActionContext, Terms
from ..play.traits import growth_title, next_rating
from ..ruleset.fields import GIVEN
from ..ruleset.formula import parse
from ..ruleset.growth_format import Spend
from ..state.keys import Key
from ..state.sheet import Sheet, Trait
from .gains import give


@dataclass(frozen=True, slots=True)
class Purchase:
    trait: Trait
    new: int
    price: int
    pools: tuple[str, ...]  # in the order that they are emptied
    rule: Spend
    given: bool

    def held(self, table: Table, who: Sheet) -> int:
        return sum(max(0, table.holder(who, pool).pool(pool)) for pool in self.pools)

    def cost(self, table: Table, who: Sheet) -> str:
        return amount_of(table, who, self.pools[-1], self.price)


def way_to_pay(table: Table, who: Sheet, trait: Trait, command: str = "") -> tuple[Spend, Row] | None:
    """How this command, or any, pays for the trait."""
    if table.rules.rule_of(trait).grows:
        for kind, rule in table.rules.spends.items():
            if (not command or command in rule.commands) and (
                row := cost_row(table, favored(table, who, trait), kind)
            ):
                return rule, row
    return None


def _lowered(who: Sheet, trait: Trait, rating: int | None) -> int:
    new = trait.rating - 1 if rating is None else rating
    if not trait.rating:
        raise Refusal(f"{who.name} doesn't have {trait.name}. Points lower it only when it is on the sheet.")
    if not 0 <= new < trait.rating:
        raise Refusal(f"Points lower {trait.name}. Give a `rating` below {trait.rating}, or leave it out.")
    return new


def purchase_of(
    table: Table,
    who: Sheet,
    trait: Trait,
    way: tuple[Spend, Row],
    rating: int | None = None,
    price: int | None = None,
) -> Purchase:
    """What it would take, whether or not the character has the points."""
    rule, row = way
    category = table.category(trait.category)
    if (
        category.once
        and not (category.unrated or trait.rating or rating)
        and row != GIVEN
        and parse(str(row)).names & {"rating", "new"}
    ):
        raise Refusal(f"Give the `rating` of {trait.name}, which sets its price. {category.note}")
    new = _lowered(who, trait, rating) if category.lowers else next_rating(table, who, trait, rating)
    if (rule.needs or rule.gives) and not category.once and abs(new - trait.rating) > 1:
        raise Refusal(f"{trait.name} goes one step at a time. Leave `rating` out.")
    for need in rule.needs:
        if not Scope(table, who, trait, new=new).value(need.that):
            raise Refusal(
                f"{who.name} can't raise {trait.name} yet. {need.otherwise or f'It needs: {need.that}.'}"
            )
    rules = {key: table.game.pool(key) for key in rule.pools}
    paying = [key for key, pool in rules.items() if not pool.only or trait.category in pool.only]
    if not paying:
        paying = [rule.pools[-1]]
    pools = tuple(Key(key, trait=trait.key) if rules[key].tied else key for key in paying)
    return Purchase(trait, new, price_of(who, trait, row, new, price), pools, rule, row == GIVEN)


def require_means(table: Table, who: Sheet, purchase: Purchase) -> None:
    *narrow, last = purchase.pools
    if purchase.price > (held := purchase.held(table, who)):
        holder = table.holder(who, last)
        require_points(table, holder, last, purchase.price, held - max(0, holder.pool(last)) if narrow else 0)


def _move(draft: Draft, who: Sheet, purchase: Purchase) -> str:
    trait = purchase.trait
    new = purchase.new
    category = draft.table.category(trait.category)
    if not category.lowers:
        return draft.grow(who, trait, new)
    levels: dict[int, str] = {0: msg("gone"), **dict(enumerate(category.levels, 1))}
    line = msg(
        "{trait}: {before} → {after}",
        trait=trait.name,
        before=levels.get(trait.rating, trait.rating),
        after=levels.get(new, new),
    )
    if new:
        draft.put(who, [trait.at(new)])
    else:
        draft.remove(who, trait)
    draft.highlight("growth", labelled(who.name, line))
    return line


def _pay(draft: Draft, who: Sheet, purchase: Purchase) -> list[str]:
    lines = []
    owed = purchase.price
    for pool in purchase.pools:
        if part := min(owed, max(0, draft.table.holder(who, pool).pool(pool))):
            lines.append(draft.add(who, pool, -part))
            owed -= part
    return lines


def _stranded(draft: Draft, who: Sheet, purchase: Purchase) -> str:
    """A warning for points tied to a trait that can now take no more."""
    table = draft.table
    now = draft.now(who.owner)
    trait = purchase.trait
    tied = [pool for pool in purchase.pools if table.game.pool(pool).tied and now.pools.get(pool)]
    category = table.category(trait.category)
    if not tied:
        return ""
    if category.lowers:
        can_take_more = purchase.new > 0
    else:
        can_take_more = not category.once and purchase.new < table.game.cap(table, now, trait)
    if can_take_more:
        return ""
    left = listing(amount_of(table, now, pool, now.pools[pool]) for pool in tied)
    return msg(
        "⚠ That leaves {left}, which can take no more. "
        "A GM can take them off, or make them good, with `/award points`.",
        left=left,
    )


def terms_of(context: ActionContext, purchase: Purchase, claim: tuple[str | None, str | None]) -> Terms:
    table = context.table
    who = context.who
    trait = purchase.trait
    new = purchase.new
    require_means(table, who, purchase)
    category = table.category(trait.category)
    cost = purchase.cost(table, who)

    def with_price(words: str) -> str:
        if purchase.price or not purchase.rule.needs:
            return msg("{purchase}, for {cost}", purchase=words, cost=cost)
        return words

    def settle(draft: Draft) -> str:
        draft.say(joined(" · ", [_move(draft, who, purchase), *_pay(draft, who, purchase)]))
        draft.rolling_for(who.owner, trait.key)
        draft.say(*give(draft, who, purchase.rule.gives, Scope(table, who, trait, new=new, rating=new)))
        if purchase.given:
            draft.say(msg("The price is the player's word."))
        draft.say(claim_note(who, trait, *claim), _stranded(draft, who, purchase))
        if category.lowers:
            return msg("{who} lowers {trait} for {cost}", who=who.name, trait=trait.name, cost=cost)
        if category.once:
            return msg("{who} buys {trait} for {cost}", who=who.name, trait=trait.name, cost=cost)
        rating = table.game.show(table, trait.at(new))
        return with_price(
            msg("{who} raises {trait} to {rating}", who=who.name, trait=trait.name, rating=rating)
        )

    if category.lowers:
        title: str = msg("{who} asks to lower {lowered}", who=who.name, lowered=trait.name)
    else:
        title = growth_title(table, who, trait, new)
    held = amount_of(table, who, purchase.pools[-1], purchase.held(table, who))
    asides = [msg("{who} has {points}.", who=who.name, points=held)] if purchase.price else []
    terms = context.certain(with_price(title), settle)
    return replace(terms, about=[who.slot("trait", trait.name)], asides=asides)
