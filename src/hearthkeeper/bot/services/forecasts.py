"""Odds and forecasts, with this table's own pace."""

import random
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from ...engine import Odds, Refusal, Sheet, Table, Trait
from ...engine.actions.imports import POINTS
from ...engine.basics import limits
from ...engine.basics.words import count
from ...engine.mechanics.goals import goal_of
from ...engine.play.lookup import claim_trait, find_trait, in_order, lookup_trait
from ...engine.reports.forecast import forecast, forecast_odds, pace_words, paced_pool
from ...engine.reports.prospects import growth_odds
from ...engine.state.keys import read_key
from ...engine.state.sheet import rewound
from ..storage import entries
from ..storage.database import require_heavy_lane
from . import history, looking
from .transaction import Transaction

_RECENT = 1000  # entries searched for ticks
_SEED = 1


def odds(
    tx: Transaction,
    character: str | None,
    trait: str | None,
    bet: int | None,
    category: str | None,
    favor: str | None,
    rating: int | None,
) -> Odds:
    table, who = looking.character(tx, character)
    if (category, favor, rating) == (None, None, None):
        return table.game.odds(table, who, trait, bet)
    if not trait:
        raise Refusal("Name the `trait` that this describes.")
    return growth_odds(table, who, trait, bet, category, favor, rating)


def _gained_now(tx: Transaction, table: Table, who: Sheet, pool: str) -> bool:
    """A session whose award is still to come is left out of the pace."""
    numbers = entries.page(
        tx.connection,
        tx.campaign.id,
        about=entries.subject(who.owner, None),
        session=table.session,
        cursor=tx.campaign.entries + 1,
        older=True,
        size=_RECENT,
    )
    seen = tx.visible(entries.each(tx.connection, tx.campaign.id, numbers))
    return any(c.slot == who.slot("pool", pool) and c.after > c.before for e in seen for c in e.changes)


def _own_pace(tx: Transaction, table: Table, who: Sheet, trait: Trait, pool: str | None) -> Fraction:
    """What this character has gained in a session since they joined; or else what the party has."""

    def of(sheet: Sheet) -> Fraction:
        about = entries.subject(sheet.owner, None)
        earliest = list(islice(history.walk(tx, history.Filter(about), 0, older=False), 5))
        first = earliest[0] if earliest else None
        sessions = table.session - (first.session if first else 1) + 1
        if pool:
            earned = (looking.with_earnings(tx, table, [sheet]).earned or {}).get(sheet.slot("pool", pool), 0)
            joining = (c for e in earliest if e is first or e.kind == POINTS for c in e.changes)
            brought = sum(c.after - c.before for c in joining if c.slot == sheet.slot("pool", pool))
            return Fraction(
                max(0, earned - brought), max(1, sessions - (not _gained_now(tx, table, sheet, pool)))
            )
        numbers = entries.page(
            tx.connection,
            tx.campaign.id,
            about=about,
            session=0,
            cursor=tx.campaign.entries + 1,
            older=True,
            size=_RECENT,
        )
        undone = entries.reversed_since(tx.connection, tx.campaign.id, min(numbers, default=0))
        recent = [
            e
            for e in tx.visible(entries.each(tx.connection, tx.campaign.id, numbers))
            if e.id not in undone and not e.undoes
        ]
        marks = (
            (e, c, read_key(c.slot.key))
            for e in recent
            for c in e.changes
            if c.slot[:2] == (sheet.owner, "mark")
        )
        ticks = {e.session for e, c, key in marks if (key.what, key.trait) == ("tick", trait.key) and c.after}
        return Fraction(len(ticks), table.session - min((e.session for e in recent), default=1) + 1)

    others = [other for other in table.party if pool and other.owner != who.owner and tx.sight.reads(other)][
        :12
    ]
    return of(who) or sum(map(of, others), Fraction()) / max(1, len(others))


def how_long(tx: Transaction, character: str | None, name: str, rating: int, pace: float | None) -> Odds:
    require_heavy_lane(tx.connection)
    table, who = looking.character(tx, character)
    if pace is not None and not 0.01 <= pace <= limits.POOL:
        raise Refusal("Give a `pace` above 0: the points or ticks gained in a session, such as `2` or `0.5`.")
    trait = (
        find_trait(table, who, name)
        if table.rules.develop and lookup_trait(table, who, name)
        else claim_trait(table, who, name, None)
    )
    goal = goal_of(table, who, trait, rating)
    pool = paced_pool(table, who, trait, goal)
    rate = _own_pace(tx, table, who, trait, pool) if pace is None else Fraction(pace).limit_denominator(100)
    if not rate:
        what = table.game.pool(pool).label if pool else f"ticks on {trait.name}"
        raise Refusal(
            f"The ledger shows no {what} gained yet. Give a `pace`: how many a session brings, such as `1`."
        )
    result = forecast(table, who, trait, goal, rate, random.Random(_SEED))
    return forecast_odds(
        table, who, trait, goal, result, rate, "this table's own pace" if pace is None else "as you gave it"
    )


def effect_of(tx: Transaction, number: int) -> str:
    """How the house rule in that entry moves the pace, for one trait of the party's as the channel
    sees it."""
    require_heavy_lane(tx.connection)
    tx.openly = True
    after, (entry, _) = tx.table, history.entry(tx, number)
    before = replace(after, sheets=rewound(after.sheets, entry.changes))
    categories = {row[0] for change in entry.changes if (row := read_key(change.slot.key).cost_row)}
    people = [who for who in after.party if tx.sight.reads(who)][:6]
    held = [(who, t) for who in people for t in in_order(after, who) if t.category in categories]
    listed = [
        (who, after.game.unlearned(who, t))
        for who in people[:1]
        for t in after.rules.listed.values()
        if t.category in categories
    ]
    for who, trait in (*held[:10], *listed[:3]):
        with suppress(Refusal):
            goal = goal_of(after, who, trait, None)
            pace = _own_pace(tx, after, who, trait, paced_pool(after, who, trait, goal))
            old, new = (
                forecast(table, who, trait, goal, pace or Fraction(1), random.Random(_SEED))
                for table in (before, after)
            )
            was, now = (
                count(n, "session") if (n := f.session_for(0.5)) else "too long to count" for f in (old, new)
            )
            whose = "this table's " if pace else ""
            return (
                f"At {whose}{pace_words(pace or Fraction(1), new.unit)}, "
                f"{who.name}'s {trait.name} {goal} now takes about {now}; it took {was}."
            )
    return ""
