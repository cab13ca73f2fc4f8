"""`/forget-me`: erasing one person from all of a server's campaigns. It alone rewrites the ledger.

A long ledger is rewritten in small steps, so that nobody else waits. The entries that must stay in step
with the sheets are left to the last, so the ledger replays at every moment, and asking again finishes an
erasure that was cut short.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...engine import Change, Entry, Privacy, Refusal, Sheet, Table, msg, text
from ...engine.basics.words import listing, some
from ...engine.play.selection import EVERY_SHEET, Selector
from ...engine.state.audiences import GMS_ONLY
from ...engine.state.ledger import Counting
from ...engine.state.sheet import user_token
from ..storage import campaigns, cards, entries, sessions, subjects
from ..storage.cards import Card
from . import ledger
from .caller import Caller
from .campaigns import without
from .deciding import Decision, decision_on
from .eraser import NOBODY, Eraser
from .runner import Services
from .transaction import Transaction

_CLOSED = "Someone whom this concerned has left the campaign."


@dataclass(frozen=True, slots=True)
class Traces:
    campaigns: list[str]
    characters: list[str]


async def _campaign_ids(tx: Transaction) -> list[int]:
    if not tx.caller.guild_id:
        raise Refusal("Use this in the server whose campaigns should forget you.")
    every = await tx.load(campaigns.in_server, tx.caller.guild_id)
    if alone := [
        each.name for each in every if each.gms.members == (tx.caller.user_id,) and not each.gms.roles
    ]:
        raise Refusal(
            f"You are the last GM of {listing(alone[:10])}. Hand over with `/campaign gm add`, "
            "or use `/campaign delete`, and then ask again."
        )
    return [each.id for each in every]


async def traces(tx: Transaction) -> Traces:
    user = tx.caller.user_id
    found = Traces([], [])
    for id in await _campaign_ids(tx):
        await tx.turn_to(id)
        own = await tx.decide(
            lambda table: tx.reader.view_of(table).played_by(user), [Selector("player", user)]
        )
        named = await tx.load(campaigns.names_of, id, [user])
        if own or named or user in tx.campaign.gms.members:
            found.campaigns.append(tx.campaign.name)
            found.characters.extend(who.name for who in own)
    return found


async def forget(services: Services, caller: Caller) -> list[Decision]:
    """Returns the cards that this closes."""
    names = [member.name for member in caller.seen]
    # As one who has not been seen, or every step would note their name again.
    caller = replace(caller, seen=())
    closed = []
    for id in await services.read(caller, _campaign_ids):
        stored_names = await services.names_of(id, [caller.user_id])
        eraser = Eraser(caller.user_id, [*names, *stored_names.values()])
        left: list[int] = []
        done = 0
        while (reached := await services.write(caller, _erase_a_batch, id, eraser, done, left)) > done:
            done = reached
        closed += await services.write(caller, _erase_the_rest, id, eraser, done, left)
    await services.database.scrub()
    return closed


async def _erase_a_batch(tx: Transaction, id: int, eraser: Eraser, done: int, left: list[int]) -> int:
    """Returns the last entry that it went over, and adds to `left` those that must wait."""
    await tx.turn_to(id)
    if not tx.campaign_if_any or tx.campaign.entries <= done:
        return done
    batch = await tx.load(entries.first_batch, id, range(done + 1, tx.campaign.entries + 1))

    def erase() -> list[entries.Stored]:
        alone = []
        for stored in filter(eraser.may_be_in, batch):
            if eraser.stands_alone(stored):
                alone.append(stored)
            else:
                left.append(stored.number)
        return eraser.entries(alone)

    if rewritten := await tx.think(erase):
        await tx.save(entries.rewrite, id, rewritten)
    return batch[-1].number


def _handover(tx: Transaction, table: Table, theirs: Sequence[Sheet], heir: int) -> Entry:
    changes = []
    for who in theirs:
        changes.append(Change(who.slot("detail", "player"), str(NOBODY), str(heir)))
        if "chosen" in who.details:
            changes.append(Change(who.slot("detail", "chosen"), who.details["chosen"], None))
    known = [who.name for who in theirs if not who.hidden and who.is_known_to()]
    return Entry(
        id=tx.campaign.entries + 1,
        at=tx.caller.at,
        session=table.session,
        kind="character transfer",
        character=None,
        by=NOBODY,
        approved_by=None,
        reason="",
        text=text(msg("The GMs now play {who}", who=some(known or [who.name for who in theirs]))),
        changes=tuple(changes),
        owners=tuple(who.owner for who in theirs),
        audience=None if known else GMS_ONLY,
        private=not known,
        privacy=Privacy.NONE,
        in_session=False,
    )


def _erase_cards(eraser: Eraser, rows: Sequence[Sequence[Any]]) -> tuple[list[cards.Row], list[Card]]:
    """Each card's new row, and the open ones that close."""
    rewritten = []
    closing = []
    for old in map(cards.parse, rows):
        card = eraser.card(old)
        if old.status == "open" and eraser.is_party_to(old):
            card = replace(card, status="lapsed", decided_by=NOBODY, note=_CLOSED)
            closing.append(card)
        rewritten.append(cards.to_row(card))
    return rewritten, closing


async def _erase_the_rest(
    tx: Transaction, id: int, eraser: Eraser, done: int, left: list[int]
) -> list[Decision]:
    await tx.turn_to(id)
    if not tx.campaign_if_any:
        return []
    user = tx.caller.user_id
    gms = without(tx.campaign.gms, [user])
    numbers = sorted({*left, *range(done + 1, tx.campaign.entries + 1)})
    stored = await tx.load(lambda connection: list(entries.each(connection, id, numbers)))
    rows = await tx.load(cards.rows, id, await tx.load(cards.ids_naming, id, user))
    rewritten = await tx.think(eraser.entries, stored)
    rewritten_cards, closing = await tx.think(_erase_cards, eraser, rows)

    def decide(table: Table) -> tuple[dict[int, Sheet], ledger.Addition | None]:
        erased = {owner: eraser.sheet(sheet) for owner, sheet in table.sheets.items()}
        changed = {
            n: new
            for n, new in erased.items()
            if new != table.sheet(n) or new.covers != table.sheet(n).covers
        }
        theirs = [erased[who.owner] for who in table.played_by(user)]
        if not (theirs and gms.people):
            return changed, None
        table = replace(table, sheets=erased)
        handover = _handover(tx, table, theirs, (*gms.members, *gms.holders)[0])
        return changed, ledger.addition(table, handover, Counting(), also=changed)

    changed, handover = await tx.decide(decide, [EVERY_SHEET])
    sheet_rows = await tx.decide(lambda table: ledger.rows_of(table, changed.values()))
    await tx.save(entries.rewrite, id, rewritten)
    await tx.save_sheets(changed, sheet_rows)
    if handover:
        await ledger.append(tx, handover)
    for card in closing:
        await tx.save(cards.claim, id, card)
    await tx.save(cards.rewrite, id, rewritten_cards)
    await tx.save(subjects.remove_reader, id, user_token(user))
    await tx.save(sessions.forget_gm, id, user)
    await tx.save(campaigns.set_names, id, {user: None})
    await tx.amend_campaign(gms=gms)
    return [decision_on(tx, card, "closed") for card in closing]
