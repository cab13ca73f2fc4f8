"""Reading whole ledgers again: to fill the tables that are derived from them, or to check those."""

from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import Connection

from ...engine import Entry, Sheet, replay
from ...engine.basics.words import listing
from ...engine.state.ledger import differing
from ...engine.state.secrets_replay import (
    SecretsReplay,
    first_players_in,
    with_early_npcs,
    with_todays_audience,
)
from . import campaigns, cards, entries, sessions, sheets
from .campaigns import Campaign


def _ledger(connection: Connection, campaign: Campaign) -> Iterator[Entry]:
    return map(entries.as_written, entries.each(connection, campaign.id, range(1, campaign.entries + 1)))


def _revealed(connection: Connection, campaign: Campaign) -> set[int]:
    reveals = entries.each(
        connection, campaign.id, entries.numbers_of_kinds(connection, campaign.id, ["reveal"])
    )
    return {number for stored in reveals for number in entries.as_written(stored).reveals}


def fill_derived_tables(connection: Connection) -> None:
    """For a database from before schema 0003, whose migration leaves those tables and columns empty."""
    for id in campaigns.all_ids(connection):
        campaign = campaigns.by_id(connection, id)
        assert campaign  # the migration holds the lock
        stored = sheets.parse_all(sheets.every_body(connection, id))
        makings = entries.numbers_of_kinds(connection, id, ["character create", "character import"])
        made = map(entries.as_written, entries.each(connection, id, makings))
        first_players = {owner: player for entry in made for owner, player in first_players_in(entry).items()}
        people = with_early_npcs(stored, first_players, campaign.gms.people)
        secrets = SecretsReplay(_revealed(connection, campaign))
        listings = []
        for entry in _ledger(connection, campaign):
            entry, moves_covers = secrets.add(entry)
            listings.append(entries.to_listing(with_todays_audience(entry, people), moves_covers))
            if len(listings) == entries.BATCH or entry.id == campaign.entries:
                entries.add_listings(connection, id, listings)
                listings = []
        sheets.save(connection, id, map(_row_of, secrets.onto(people).values()))
        sessions.read_again(connection, id)
        cards.refill_columns(connection, id)


def _row_of(sheet: Sheet) -> sheets.Row:
    """No game is at hand to say which traits it lists. Offering a listed one does no harm."""
    taught = () if sheet.hidden else sheet.as_known_to().traits.values()
    return sheets.to_row(sheet, taught)


def faults_in(connection: Connection, campaign: Campaign) -> Iterator[str]:
    """Where the stored sheets are not what replaying the ledger gives. Raises ValueError if that fails."""
    stored = sheets.parse_all(sheets.every_body(connection, campaign.id))
    secrets = SecretsReplay(_revealed(connection, campaign))
    replayed = secrets.onto(replay(secrets.add(entry).entry for entry in _ledger(connection, campaign)))
    if wrong := differing(stored, replayed):
        yield f"the ledger does not give the stored sheet of {listing(wrong)}"
        return
    known = (
        {owner: _with_totals(sheet.as_known_to()) for owner, sheet in every.items()}
        for every in (stored, replayed)
    )
    if wrong := differing(*known):
        yield f"the ledger does not give what the table knows of {listing(wrong)}"


def _with_totals(sheet: Sheet) -> Sheet:
    """So that comparing two sheets compares their earnings too."""
    return replace(sheet, marks={**sheet.marks, "earned": {pool: n for pool, n in sheet.earned.items() if n}})
