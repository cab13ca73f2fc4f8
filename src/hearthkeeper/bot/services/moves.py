"""What has happened since a panel was shown, which is when the ledger had so many `entries`."""

from ...engine import CAMPAIGN, Entry
from ...engine.reports.history import Filter, without_bulk
from ...engine.state.subjects import subject
from . import history
from .transaction import Transaction

_MOST_TOLD = 3
_MOST_COMPARED = 20


async def _latest(tx: Transaction, entries: int, owner: int | None, most: int) -> list[Entry]:
    """Those that the caller may see, oldest first. What other tables do is no news, but for one character."""
    if entries >= tx.campaign.entries:
        return []
    about = Filter(subject(owner or CAMPAIGN, None))
    most = min(most, tx.campaign.entries - entries)
    latest = await history.find(tx, tx.reader, about, lambda _, entry: without_bulk(entry, about), most)
    here = await tx.decide(lambda table: table.here if table.has_many_tables and not owner else None)
    return [entry for entry in reversed(latest) if entry.id > entries and here in (None, entry.session)]


async def moved_since(tx: Transaction, entries: int, owner: int | None) -> list[str]:
    """The titles of the last few, about that character or else about anything."""
    return [entry.text.title for entry in await _latest(tx, entries, owner, _MOST_TOLD)]


async def was_done_by_another(tx: Transaction, action: str, entries: int) -> bool:
    since = await _latest(tx, entries, None, _MOST_COMPARED)
    return any(
        entry.kind == action and entry.by != tx.caller.user_id and not entry.approved_by for entry in since
    )
