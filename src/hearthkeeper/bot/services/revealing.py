"""Publishing a secret, with the secrets that it rests on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...engine import Change, Entry, Privacy, Refusal, Table, Text, msg, plural, section, text
from ...engine.basics.names import digest
from ...engine.state.audiences import with_usual_audience
from ...engine.state.covers import rests_on
from ...engine.state.ledger import Counting
from ...engine.state.secrets_replay import SecretsReplay
from ..storage import entries
from . import ledger
from .asking import require_first_delivery
from .results import Played, Result, record
from .secrecy import PUBLIC
from .transaction import Transaction
from .views import views_of


@dataclass(frozen=True, slots=True)
class RevealOffer:
    entry: int
    text: Text
    fingerprint: str


def _listed(entry: Entry) -> str:
    return msg("#{number} {title}", number=entry.id, title=entry.text.title)


def _effects(changes: Sequence[Change]) -> dict[object, object]:
    """What the changes do, apart from the totals that points start from."""
    return {c.slot: c.after - c.before if c.slot.kind == "pool" else c.after for c in changes}


def _reveal_entry(tx: Transaction, table: Table, found: Sequence[Entry], others: Sequence[Entry]) -> Entry:
    target = found[-1]
    heading = plural(
        "With the {count} secret that it rests on", "With the {count} secrets that it rests on", len(others)
    )
    words = text(
        msg("Revealed: {entry}", entry=_listed(target)),
        [msg("“{reason}”", reason=target.reason) if target.reason else "", *target.text.lines],
        [*target.text.sections, section(heading, map(_listed, others))],
    )
    return Entry(
        id=tx.campaign.entries + 1,
        at=tx.caller.at,
        session=table.session,
        kind="reveal",
        character=target.character,
        by=tx.caller.user_id,
        approved_by=None,
        reason="",
        text=words,
        owners=target.owners,
        reveals=tuple(entry.id for entry in found),
        privacy=Privacy.TABLE,
        in_session=False,
    )


def _offer(
    tx: Transaction, table: Table, target: Entry, others: Sequence[Entry], later: Sequence[Entry]
) -> RevealOffer:
    def titles(group: Sequence[Entry]) -> list[str]:
        return [_listed(tx.reader.entry(table, entry) or entry) for entry in group]

    words = text(
        f"Reveal #{target.id}? {target.text.title}",
        ["More than this entry would go out."],
        [
            section("The secrets that it rests on", titles(others)),
            section("What it did to these, which the table was told otherwise", titles(later)),
        ],
    )
    return RevealOffer(target.id, words, digest(repr([entry.id for entry in (*others, *later)])))


async def reveal(tx: Transaction, number: int, seen: str = "") -> Result | RevealOffer:
    """Asks first if more would go out than that entry, unless just that has been `seen`.

    A player may publish only what is wholly their own.
    """
    await require_first_delivery(tx)
    target = await ledger.true_entry(tx, number)
    if not target.is_secret:
        raise Refusal(f"#{number} is no secret. `/history` marks those that are with 🔒.")
    numbers = await tx.load(entries.numbers_with_audiences, tx.campaign.id)
    before = await ledger.read_entries(tx, numbers, lambda _, entry: entry)

    def decide(table: Table) -> RevealOffer | tuple[Played, list[entries.Listing]]:
        found = rests_on(target, (entry for entry in reversed(before) if entry.id < number))
        is_own = all(e.by == tx.caller.user_id and tx.reader.entry(table, e) == e for e in found)
        if not (tx.is_gm or is_own):
            raise Refusal("That rests on a secret that is not yours alone, so a GM must reveal it.")
        revealed = {entry.id for entry in found}
        replay = SecretsReplay(revealed)
        listings = []
        others = []
        later = []
        for old in before:
            new, moves_covers = replay.add(old)
            if old.id in revealed:
                new = with_usual_audience(new, table.sheets)
            if new != old or not (moves_covers or new.as_known or new.audience is not None):
                listings.append(entries.to_listing(new, moves_covers))
            if new == old or old.id == number or not (public := PUBLIC.entry(table, new)):
                continue
            if old.id in revealed:
                others.append(public)
            elif (was := PUBLIC.entry(table, old)) and _effects(was.changes) != _effects(public.changes):
                later.append(old)
        offer = _offer(tx, table, target, others, later)
        if (others or later) and seen != offer.fingerprint:
            return offer
        uncovered = {
            owner: replace(sheet, covers=replay.covers_of(owner))
            for owner, sheet in table.sheets.items()
            if sheet.covers != replay.covers_of(owner)
        }
        table = replace(table, sheets={**table.sheets, **uncovered})
        entry = _reveal_entry(tx, table, found, others)
        added = ledger.addition(table, entry, Counting(), also=uncovered)
        return Played(added, Result(tx.campaign, views_of(tx, lambda _: entry))), listings

    decided = await tx.decide(decide)
    if isinstance(decided, RevealOffer):
        return decided
    played, listings = decided
    await tx.save(entries.replace_listings, tx.campaign.id, listings)
    return await record(tx, played, target.session)
