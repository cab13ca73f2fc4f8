"""Taking a whole campaign out, bringing one in, and deleting one.

Each goes in steps, so nobody else waits.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import Connection

from ...engine import Refusal
from ...engine.actions.options import CALENDAR, hours_of
from ...engine.basics import limits
from ...engine.basics.names import checked_name, fold
from ...files import File
from ...files.campaign_reader import Archive, read_campaign
from ...files.campaign_writer import SESSION_KINDS, Snapshot, write_campaign
from ..storage import campaigns, entries, upkeep
from ..storage.campaigns import Campaign, Gms
from ..storage.database import Database, require_heavy_lane
from ..storage.schema import NO_SERVER
from .campaigns import (
    Gm,
    Overview,
    first_gms,
    overview,
    require_founder,
    require_room,
    require_steward,
    taken_names,
)
from .transaction import Caller, Services, Transaction

_STEP_BYTES = 300_000
_STEP_SHEETS = 10
_ABANDONED_AFTER = 3600


@dataclass(frozen=True, slots=True)
class Export:
    campaign: Campaign
    file: File


def _export(tx: Transaction, size_limit: int, to_delete: bool) -> Export:
    campaign, connection = tx.campaign, tx.connection
    if to_delete:
        require_steward(tx, campaign)
    else:
        tx.require_gm("export the campaign")
    require_heavy_lane(connection)
    # The ledger only grows, so reading up to the loaded entry gives one moment without a lock.
    undone = entries.reversed_since(connection, campaign.id, 0)
    marks = entries.numbers_of_kinds(connection, campaign.id, SESSION_KINDS, campaign.entries)
    standing = list(
        entries.each(
            connection,
            campaign.id,
            [n for n in marks if undone.get(n, n + campaign.entries) > campaign.entries],
        )
    )

    def ledger() -> Iterator[str]:
        found = 0
        for found, body in enumerate(entries.bodies(connection, campaign.id, 1, campaign.entries), 1):  # noqa: B007
            yield body
        if found != campaign.entries:
            raise Refusal("The campaign was deleted while I was reading it.")

    return Export(
        campaign,
        write_campaign(
            Snapshot(campaign.name, tx.true_table, standing, ledger(), campaign.entries), size_limit
        ),
    )


async def export(services: Services, caller: Caller, size_limit: int, to_delete: bool = False) -> Export:
    return await services.read(caller, _export, size_limit, to_delete)


def _next_rows(archive: Archive) -> list[entries.Row]:
    rows, size = [], 0
    for entry in archive.ledger:
        rows.append(entries.to_row(entry))
        if (size := size + len(rows[-1].body)) > _STEP_BYTES:
            break
    return rows


def _bring_into_play(tx: Transaction, id: int, archive: Archive, name: str | None, gm: Gm | None) -> None:
    if name is None:
        taken = taken_names(tx)
        copies = (f"{archive.name[: limits.NAME - 6]} ({number})" for number in range(2, len(taken) + 3))
        name = next(option for option in (archive.name, *copies) if fold(option) not in taken)
    require_room(tx, name := checked_name(name, "campaign"))
    hours = hours_of(archive.table.option(CALENDAR))
    due_at = int(datetime.fromisoformat(tx.caller.at).timestamp()) + hours * 3600 if hours else None
    own = {"guild_id": tx.caller.guild_id, "key": fold(name), "name": name, "gms": first_gms(tx, gm)}
    campaigns.amend(tx.connection, id, **own, veil=archive.veil, due_at=due_at)
    entries.set_secret(tx.connection, id, archive.secrets, True)
    campaigns.link(tx.connection, id, tx.caller.channel_id)


def _stage(connection: Connection, archive: Archive, now: int) -> int:
    id = campaigns.create(connection, NO_SERVER, archive.name, archive.table.rules.key, Gms())
    campaigns.amend(connection, id, due_at=now + _ABANDONED_AFTER)
    return id


async def import_campaign(
    services: Services, caller: Caller, data: bytes, name: str | None = None, gm: Gm | None = None
) -> Overview:
    """Check the whole file first. Then store it out of reach, and bring it into play with one transaction."""
    await services.read(caller, require_founder)
    archive = await services.slowly(caller, read_campaign, data, services.games, caller.user_id, caller.at)
    write, now = (
        partial(services.database.write, caller.guild_id),
        int(datetime.fromisoformat(caller.at).timestamp()),
    )
    id, sheets = await write(partial(_stage, archive=archive, now=now)), list(archive.table.sheets.values())
    try:
        for start in range(0, len(sheets), _STEP_SHEETS):
            await write(
                partial(campaigns.save_sheets, id=id, changed=sheets[start : start + _STEP_SHEETS], stored={})
            )
        while rows := await services.slowly(caller, _next_rows, archive):
            await write(partial(entries.append, campaign=id, rows=rows))
        await services.write(caller, _bring_into_play, id, archive, name, gm)
    except Refusal:
        await erase(services.database, id)
        raise
    return await services.write(caller, overview)


async def erase(database: Database, id: int) -> None:
    """Erase a condemned campaign."""
    while await database.write(NO_SERVER, partial(upkeep.erase_some, id=id)):
        pass
    await database.scrub()


def _condemn(tx: Transaction, seen_entries: int) -> Campaign | None:
    require_steward(tx, tx.campaign)
    if tx.campaign.entries != seen_entries:
        return None
    upkeep.condemn(tx.connection, tx.campaign.id)
    return tx.campaign


async def delete(services: Services, caller: Caller, seen_entries: int) -> Campaign | None:
    """Delete the campaign, unless it has moved on since the export that was handed over."""
    if campaign := await services.write(caller, _condemn, seen_entries):
        await erase(services.database, campaign.id)
    return campaign
