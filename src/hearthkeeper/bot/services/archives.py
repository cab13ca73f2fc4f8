"""Taking a whole campaign out, bringing one in, and deleting one."""

import asyncio
from dataclasses import dataclass

from ...engine import Refusal, limits
from ...engine.names import checked_name, fold
from ...files import File
from ...files.campaign_reader import Archive, read_campaign
from ...files.campaign_writer import SESSION_KINDS, Snapshot, write_campaign
from ..storage import campaigns, entries
from ..storage.campaigns import Campaign
from .campaigns import Gm, Overview, found, overview, require_steward, taken_names
from .keeper import Caller, Keeper, Unit


@dataclass(frozen=True, slots=True)
class Export:
    campaign: Campaign
    file: File


def _snapshot(unit: Unit, to_delete: bool) -> tuple[Campaign, Snapshot]:
    campaign, connection = unit.campaign, unit.connection
    if to_delete:
        require_steward(unit, campaign)
    else:
        unit.require_gm("export the campaign")
    # The ledger only grows, so reading up to the loaded entry gives one moment without a lock.
    undone = entries.reversed_since(connection, campaign.id, 0)
    marks = entries.of_kinds(connection, campaign.id, SESSION_KINDS, campaign.entries)
    standing = [entry for entry in marks if undone.get(entry.id, campaign.entries + 1) > campaign.entries]
    ledger = list(entries.bodies(connection, campaign.id, 1, campaign.entries))
    if len(ledger) != campaign.entries:
        raise Refusal("The campaign was deleted while I was reading it.")
    return campaign, Snapshot(campaign.name, unit.table, standing, ledger)


async def export(keeper: Keeper, caller: Caller, size_limit: int, to_delete: bool = False) -> Export:
    campaign, snapshot = await keeper.read(caller, _snapshot, to_delete)
    file = await asyncio.to_thread(write_campaign, snapshot, size_limit)
    return Export(campaign, file)


def _store(
    unit: Unit, archive: Archive, rows: list[entries.Row], name: str | None, gm: Gm | None
) -> Overview:
    if name is None:
        taken, name = taken_names(unit), archive.name
        copies = (f"{archive.name[: limits.NAME - 6]} ({number})" for number in range(2, len(taken) + 3))
        name = next(option for option in (name, *copies) if fold(option) not in taken)
    id = found(unit, checked_name(name, "campaign"), archive.table.game, gm)
    campaigns.save_sheets(unit.connection, id, archive.table.sheets.values(), {})
    entries.append(unit.connection, id, rows)
    return overview(unit)


async def bring(
    keeper: Keeper, caller: Caller, data: bytes, name: str | None = None, gm: Gm | None = None
) -> Overview:
    """Check the whole file first, off the event loop; then store it in one transaction."""

    def prepare() -> tuple[Archive, list[entries.Row]]:
        archive = read_campaign(data, keeper.games, caller.user_id, caller.at)
        return archive, [entries.to_row(entry) for entry in archive.ledger]

    archive, rows = await asyncio.to_thread(prepare)
    return await keeper.write(caller, _store, archive, rows, name, gm)


def _delete(unit: Unit, seen_entries: int) -> bool:
    require_steward(unit, unit.campaign)
    if unit.campaign.entries != seen_entries:
        return False
    campaigns.remove(unit.connection, unit.campaign.id)
    return True


async def delete(keeper: Keeper, caller: Caller, seen_entries: int) -> bool:
    """Delete the campaign, unless it has moved on since the export that was handed over."""
    deleted = await keeper.write(caller, _delete, seen_entries)
    if deleted:
        await keeper.database.scrub()
    return deleted
