"""Which of many tables are the caller's."""

from ..storage import sessions
from .transaction import Transaction


async def own_sessions(tx: Transaction) -> list[int]:
    """The one that is open here. Or else those that they run, and the last one that was played here."""
    table = await tx.decide(lambda table: table)
    if table.here:
        return [table.here]
    if not table.has_many_tables:
        return []
    running = [sitting.session for sitting in table.sittings.values() if sitting.gm == tx.caller.user_id]
    last_here = await tx.load(sessions.latest_in, tx.campaign.id, tx.caller.here)
    return [*running, last_here] if last_here else running
