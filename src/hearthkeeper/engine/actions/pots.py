"""A pot: awards that are held together, and shared evenly when the session ends."""

from ..basics.messages import msg
from ..play.describe import amount_of, labelled
from ..play.draft import Draft
from ..play.table import Table
from ..state.keys import read_key
from ..state.sheet import place_token


def pot_key(table: Table, pool: str) -> str | None:
    """On the campaign's sheet. Each of many tables has its own while it is open, and outside is none."""
    if not table.has_many_tables:
        return pool
    return table.own_key(pool) if table.here in table.sittings else None


def pots_here(table: Table) -> dict[str, int]:
    """What each holds, by its key."""
    held = table.campaign.pools.items()
    unshared = ((key, points) for key, points in held if not table.game.pool(key).shared)
    return {key: points for key, points in unshared if key == pot_key(table, read_key(key).what)}


def share_pots(draft: Draft) -> None:
    """What doesn't divide evenly stays in the pot, and so do secret points until they are revealed."""
    table = draft.table
    known = table.campaign.as_known_to([place_token(table.place)])
    for key, true_amount in pots_here(table).items():
        pool = read_key(key).what
        held = min(true_amount, known.pools.get(key, 0))
        if pool in table.rules.pools and held > 0 and 0 < len(table.party) <= held:
            each = held // len(table.party)
            taken = draft.move(table.campaign, key, -each * len(table.party))
            draft.say(msg("The pot is shared: {change}", change=taken))
            draft.say(*(labelled(who.name, draft.add(who, pool, each)) for who in draft.context.everyone))
            share = amount_of(table, table.campaign, pool, each)
            draft.highlight("award", msg("The party: +{amount} each, from the pot", amount=share))
