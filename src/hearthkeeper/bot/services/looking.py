"""Reading the table, as far as the reader may see it."""

from collections.abc import Iterable
from dataclasses import replace

from ...engine import Refusal, Request, Sheet, Slot, Table
from ...engine.basics.names import fold
from ...engine.play.asking import character_for
from ...engine.play.scene import in_play, left_out_note, party_of, require_owner
from ...engine.state.codec import Json, plain
from ...engine.state.sheet import rewound
from ..storage import entries
from .transaction import Transaction


def table(tx: Transaction) -> Table:
    return tx.table


def table_if_any(tx: Transaction) -> Table | None:
    return tx.table if tx.caller.guild_id and tx.campaign_if_any else None


def with_earnings(tx: Transaction, table: Table, people: Iterable[Sheet] | None = None) -> Table:
    """The table with the ledger's totals of what was earned, less what is undone or kept from the reader."""
    campaign = tx.campaign.id
    slots = {
        entries.subject(who.owner, entries.pool_as_trait(pool)): Slot(who.owner, "pool", pool)
        for who in (table.characters if people is None else people)
        for pool, rule in table.rules.pools.items()
        if not (rule.tied or rule.shared)
    }
    undone = entries.reversed_since(tx.connection, campaign, 0)
    totals = entries.earned(tx.connection, campaign, slots, undone)
    if tx.secrets and not tx.sight.is_gm:
        told = entries.earned(tx.connection, campaign, slots, {*undone, *tx.secrets})
        totals = {
            k: n if table.sheet(slots[k].owner).player == tx.sight.user else told[k]
            for k, n in totals.items()
        }
    return replace(table, earned={slots[key]: total for key, total in totals.items()})


def character(tx: Transaction, name: str | None) -> tuple[Table, Sheet]:
    return tx.table, tx.sight.require_reads(character_for(tx.table, tx.caller.user_id, name))


def numbered(tx: Transaction, owner: int) -> tuple[Table, Sheet]:
    return tx.table, tx.sight.require_reads(tx.table.numbered(owner))


def to_export(tx: Transaction, name: str | None) -> tuple[Table, list[Sheet], str]:
    """One character, `party` or `all`; and a word on who is left out."""
    found, group = tx.table, fold(name or "")
    if group not in ("party", "all") or found.named(group):
        return found, [character(tx, name)[1]], ""
    if group == "party" and found.characters and not found.party:
        raise Refusal(
            "The party is empty. `all` exports every character, and a GM's `/character party` puts one in."
        )
    chosen = found.characters if group == "all" else party_of(found)
    people = [who for who in chosen if tx.sight.reads(who)]
    if not people:
        raise Refusal("There is no sheet here for you to export. `/character create` makes one.")
    missing = len(found.characters) - len(chosen)
    notes = [
        left_out_note(found) if group == "party" else "",
        f"`all` would add the other {missing}." if missing else "",
        "Other players' sheets are private, and left out." if len(people) < len(chosen) else "",
    ]
    return found, people, " ".join(filter(None, notes))


def editable(tx: Transaction, owner: int) -> tuple[Table, Sheet, int]:
    """A sheet for the form, and the ledger's length as the form opens."""
    who = tx.table.numbered(owner)
    require_owner(Request("character fill", tx.caller.user_id, tx.is_gm), in_play(who))
    return tx.table, who, tx.campaign.entries


def traits_since(tx: Transaction, who: Sheet, opened: int) -> dict[str, Json | None]:
    """Each trait that has changed since the ledger had that length, as it was then."""
    campaign = tx.campaign
    numbers = entries.page(
        tx.connection,
        campaign.id,
        about=entries.subject(who.owner, None),
        session=0,
        cursor=opened,
        older=False,
        size=campaign.entries,
    )
    changes = (
        c
        for entry in entries.each(tx.connection, campaign.id, numbers)
        for c in entry.changes
        if c.slot[:2] == (who.owner, "trait")
    )
    then = rewound({who.owner: who}, changes)[who.owner].traits
    return {
        key: plain(then[key]) if key in then else None
        for key in {**then, **who.traits}
        if then.get(key) != who.traits.get(key)
    }
